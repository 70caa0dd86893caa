import type { Order } from "./catalog";
import { type Token, textOf } from "./tokens";
import { UNITS } from "./vocabulary";

const INTRODUCED = /\b(?:order|purchase|ref|reference)(?: (?:number|no|nr|num|id))?(?: is| was)?(?: [:(-])?$/;
const LIKELY_PLACE = /\b(?:from|return|refund|cancel)$/;
const SOMETHING_ELSE =
  /\b(?:zip|code|postcode|ending|ends|card|suite|apt|phone|tel|call|tracking|ticket|case|invoice|item|sku|model|serial|size|since|courier|carrier|payment|transaction)(?: (?:ref|reference|in|with|is|number|no|id|me|on|at|:)){0,3}(?: \d{3}){0,2}$/;

function plain(number: string): string {
  return number.toLowerCase().replace(/[^a-z0-9]/g, "");
}

function digits(number: string): string {
  return number.replace(/\D/g, "");
}

/** People drop the "#" and the shop's prefix. */
export function findOrder(orders: Order[], written: string): Order | undefined {
  const wanted = plain(written);
  const exact = orders.filter((order) => plain(order.number) === wanted);
  const found = exact.length > 0 ? exact : orders.filter((order) => digits(order.number) === wanted);
  return found.length === 1 ? found[0] : undefined;
}

/** Judged by shape and place, so that a number which is not this customer's is still seen as an order number. */
export function isOrderNumber(orders: Order[], chunk: string, tokens: Token[], after: string): boolean {
  const before = textOf(tokens.slice(-4));
  const length = digits(chunk).length;
  if (SOMETHING_ELSE.test(before)) return false;
  if (chunk.startsWith("#")) return true;
  // A long code that is mostly letters is a token or a voucher, unless it is one of the orders.
  if (chunk.length > 15 && length < chunk.length / 3) return !!findOrder(orders, chunk);
  const unit = /^[\d.]+-?([a-z]+)$/i.exec(chunk)?.[1] ?? /^ ([a-z]+)/i.exec(after)?.[1] ?? "";
  if (length < 3 || (unit !== "in" && UNITS.has(unit.toLowerCase()))) return false;
  if (INTRODUCED.test(before)) return true;
  if (length < 4 || /^\d{1,4}-\d{1,4}-\d{1,4}$/.test(chunk)) return false;
  if (/^[a-z]{1,4}-?\d{4}/i.test(chunk) || LIKELY_PLACE.test(before) || findOrder(orders, chunk)) return true;
  const mayBeYearOrSize = /^(?:20[1-3]\d|\d[05]00)$/.test(chunk);
  return !mayBeYearOrSize && orders.some((order) => plain(order.number).length === chunk.length);
}
