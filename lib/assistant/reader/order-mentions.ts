import type { Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { AttachedFile } from "@/lib/attachments/load-files";
import { MAX_THREAD_CHARACTERS } from "@/lib/runtime/settings";
import { orderNumbersIn } from "./receipt-numbers";
import { type ThreadMessage, threadWindow } from "./thread-window";

/** Only numbers leave this module, and they go to no model. */
export type Mentions = {
  /** Every run of digits in the thread, any of which may be an order's. */
  any: string[];
  /** The numbers that the customer calls an order, and any that they gave afterwards to correct one. */
  named: string[];
};

const MAX_NUMBERS = 500;

const ORDER = "orders?|purchase|bestell(?:ung|nummer|ing)|commande|pedido|ordine";
const LABEL = String.raw`(?:number|numbers|num|no|nr|id|ref|reference)\b\W{0,3}(?:is|was)?|is(?=\s{1,3}\S{4})`;
const NOT_AN_ORDER =
  "ticket|case|customer|account|member|apt|apartment|suite|unit|box|room|st|street|ave|rd|item|sku|model|colou?r|size|tracking|invoice|rma";
const QUANTITY =
  "business|working|minutes?|days?|weeks?|months?|hours?|more|of|items?|pieces?|dollars|euros?|pounds|usd|eur|gbp|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?";
/** Not a date, an ordinal, a sum or a count. */
const NUMBER = String.raw`(?!\d{4}-\d\d-\d\d|\d{1,3}%|\d\d?(?:st|nd|rd|th)\b|\d\d?(?:[./-]\d| (?:${QUANTITY})\b)|\d{1,9}(?:[.,]\d\d\b| (?:dollars|euros?|pounds)\b))[a-z]{0,12}[-_]?\d[\w-]{1,30}`;
const LEAD = String.raw`\b(?:${ORDER})\s{0,3}(?:${LABEL})?[\s.:#()"'“*_–-]{0,6}|(?<!\b(?:${NOT_AN_ORDER})\.?\s?)#\s?`;
/** "order 1004", "order no. (W123)", "orders 1004 and 1005", or a bare "#1004" unless it numbers something else. */
const NAMED = new RegExp(String.raw`(?:${LEAD})(${NUMBER})(?:\s(?:and|or|&)\s(${NUMBER}))?`, "gi");

const plain = (number: string): string => number.toUpperCase().replace(/[^A-Z\d]/g, "");
const lastDigits = (number: string): string | undefined => number.match(/\d+/g)?.at(-1);
const digitRuns = (text: string): string[] => text.match(/\d{1,40}/g) ?? [];

export function findMentions(
  ticket: Pick<Ticket, "subject">,
  thread: ThreadMessage[],
  files: AttachedFile[] = [],
): Mentions {
  // A small model's budget must not hide an order number from the check on its choice.
  const [first, ...later] = threadWindow(thread, MAX_THREAD_CHARACTERS).messages;
  const written = mentionsIn([{ from: "customer", text: `${reveal(ticket.subject)}\n${first?.text ?? ""}` }, ...later]);
  // A receipt names the order only when the customer does not, so a file cannot steer a refund away from their words.
  if (written.named.length > 0) return written;
  const named = files
    .filter(({ readable }) => readable)
    .toReversed()
    .flatMap(({ extract }) => (extract ? orderNumbersIn(reveal(extract.text)) : []))
    .slice(0, MAX_NUMBERS);
  return { named, any: [...new Set([...named.flatMap(digitRuns), ...written.any])].slice(0, MAX_NUMBERS) };
}

export function mentionsIn(messages: { from: string; text: string }[]): Mentions {
  const named: string[][] = [];
  for (const { text } of messages.filter(({ from }) => from === "customer")) {
    const here = [...text.matchAll(NAMED)].flatMap((match) => match.slice(1).filter(Boolean));
    // "Sorry, it is 1004" names an order too, once one has been named.
    if (here.length > 0 || named.length > 0) named.unshift(here.length > 0 ? here : digitRuns(text));
  }
  const newestFirst = [
    ...named.flat().flatMap(digitRuns),
    ...messages.toReversed().flatMap(({ text }) => digitRuns(text)),
  ];
  return {
    named: [...new Set(named.flat())].slice(0, MAX_NUMBERS),
    any: [...new Set(newestFirst)].slice(0, MAX_NUMBERS),
  };
}

/** A customer may drop an order number's prefix, but not change it. */
export function isNamed(orderNumber: string, { named }: Pick<Mentions, "named">): boolean {
  const matches = (written: string): boolean =>
    lastDigits(written) === lastDigits(orderNumber) && plain(orderNumber).includes(plain(written));
  return named.some(matches);
}

/** Those of the customer's orders that the thread leaves possible. None, if it names only orders that are not theirs. */
export function possibleOrders<T extends { number: string }>(orders: T[], mentions: Mentions): T[] {
  if (mentions.named.length === 0) return orders;
  if (!orders.some(({ number }) => isNamed(number, mentions))) return [];
  return orders.filter(({ number }) => mentions.any.includes(lastDigits(number) ?? ""));
}
