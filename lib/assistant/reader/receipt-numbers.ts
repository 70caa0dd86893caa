const ORDER = "order|bestell(?:ung|nummer|ing)|commande|pedido|ordine";
const LABEL = String.raw`(?:number|num|no|nr|id|ref|reference|confirmation)\b|n[°º]`;
/** At least three digits, and not a date or a sum. */
const NUMBER = String.raw`(?!\d{1,4}[./-]\d\d?[./-]\d|[\d,.]{1,12}[.,]\d\d\b)#?[a-z]{0,12}[-_]?\d{3}[\w-]{0,24}`;
/** Only a label puts its number on the next line. A heading such as "Your order" may stand over anything. */
const NUMBERED = new RegExp(
  String.raw`\b(?:${ORDER})[ -]{0,3}(?:(?:${LABEL}|#(?!\w))[\s.:]{0,4}|[ .:]{0,4})(${NUMBER})(?![\w-]| (?:or more|items|units|days)\b)`,
  "gi",
);

/** The numbers that a document calls an order. A bare "#12" is none here: receipts number their tills and shops too. */
export function orderNumbersIn(text: string): string[] {
  return [...new Set([...text.matchAll(NUMBERED)].flatMap(([, number]) => number ?? []))];
}
