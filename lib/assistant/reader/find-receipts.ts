import type { Receipt } from "@/db/schema";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import type { ShownFile } from "./file-window";
import { findFigure } from "./find-quote";
import type { ReceiptClaim } from "./reader-contract";

/** A code or a sign, and no free text. */
const CURRENCY = /^(?:[A-Za-z]{3}|[A-Z]{0,2}\p{Sc}|kr|zł|Kč)$/u;

/** "USD" is not found in "USDA", nor "$" in "CA$". */
function findCurrency(currency: string, text: string): string | null {
  if (!CURRENCY.test(currency)) return null;
  return new RegExp(`(?<!\\p{L})${currency.replace("$", "\\$")}(?!\\p{L})`, "u").test(text) ? currency : null;
}

/** Keeps of each receipt only the values that stand in the file that the reader names. */
export function findReceipts(claims: ReceiptClaim[], files: ShownFile[]): Receipt[] {
  const wrap = (value: string | null): Untrusted | null => (value ? untrusted(value) : null);
  return files.flatMap(({ handle, messageId, position, name, origin, text }) => {
    const claim = claims.find(({ attachment }) => attachment === handle);
    if (!claim) return [];
    const orderNumber = wrap(claim.orderNumber && findFigure(claim.orderNumber, [text]));
    const amount = wrap(claim.amount && findFigure(claim.amount, [text]));
    const currency = wrap(claim.currency && findCurrency(claim.currency, text));
    const source = { messageId, position, filename: untrusted(name), byOcr: origin === "ocr" };
    return orderNumber || amount ? { ...source, orderNumber, amount, currency } : [];
  });
}
