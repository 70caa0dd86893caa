import { MAX_RECEIPTS, type ReaderInput, type ReceiptClaim } from "@/lib/assistant/reader/reader-contract";
import { orderNumbersIn } from "@/lib/assistant/reader/receipt-numbers";
import { isCurrency } from "@/lib/money/money";

/** Best first. */
const TOTALS = [
  /\b(?:grand total|order total|total (?:paid|charged|amount|ttc)|amount (?:paid|charged)|gesamt(?:betrag|summe))\b/i,
  /(?<!sub[ -]?|items? |net |tax )\b(?:total|totale|totaal|summe|gesamt)\b(?! (?:tax|vat|sav|disc|items|qty|before|ex|ht\b|refund))/i,
];
const FIGURE = /\d{1,3}(?:[,. ']\d{3}){1,4}(?:[.,]\d\d)?(?!\d)|\d{1,12}(?:[.,]\d{1,3})?/g;
const CODE = /(?<![A-Z])[A-Z]{3}(?![A-Za-z])/g;
const SIGN = /(?<!\p{L})[A-Z]{0,2}\p{Sc}/u;
const LONGEST_LINE = 200;

/** A figure without decimals is a sum only beside a currency. Otherwise it may count the items. */
function sumIn(text: string): Pick<ReceiptClaim, "amount" | "currency"> | undefined {
  const amount = text.match(FIGURE)?.at(-1);
  const beside = text.match(/(?:[A-Z]{3} ?)?\p{Sc}? ?\d[\d,. ']*(?:[A-Z]{3}\b)?/gu)?.at(-1);
  const currency = beside?.match(CODE)?.find(isCurrency) ?? SIGN.exec(text)?.[0] ?? null;
  return amount && (currency || /[.,]\d\d$/.test(amount)) ? { amount, currency } : undefined;
}

function totalIn(text: string): ReturnType<typeof sumIn> {
  const lines = text.split("\n").map((line) => line.slice(0, LONGEST_LINE));
  for (const label of TOTALS) {
    // From the end, as "Total" also heads a column.
    for (const [at, line] of [...lines.entries()].reverse()) {
      const match = label.exec(line);
      if (!match) continue;
      const next = lines[at + 1] ?? "";
      const total = sumIn(line.slice(match.index + match[0].length)) ?? (/[a-z]/.test(next) ? undefined : sumIn(next));
      if (total) return total;
    }
  }
  return undefined;
}

/** All that the rules take from attachments, newest first. Their words are never read as the customer's. */
export function readReceipts(messages: ReaderInput["messages"]): ReceiptClaim[] {
  return messages
    .toReversed()
    .flatMap(({ attachments = [] }) => attachments)
    .flatMap(({ handle, text }) => {
      const [orderNumber = null] = orderNumbersIn(text);
      const total = totalIn(text);
      return orderNumber || total ? { attachment: handle, orderNumber, amount: null, currency: null, ...total } : [];
    })
    .slice(0, MAX_RECEIPTS);
}
