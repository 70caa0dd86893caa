import type { Message, Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";

/** Only digits leave this module. */
export type Mentions = {
  /** Every number in the thread, any of which may be an order's. */
  any: string[];
  /** The numbers that the customer calls an order. */
  named: string[];
};

const MAX_NUMBERS = 500;

// "order 1004", "order no. W123", "purchase: 77-1004" or a bare "#1004", unless it numbers something else.
const NAMED =
  /(?:\b(?:order|purchase)\s{0,3}(?:number|num|no|nr|id|ref)?[\s.:#]{0,4}(?:is\s|was\s)?|(?<!(?:ticket|case|apt|apartment|suite|unit|box|item|sku|model|tracking|invoice|rma)\.?\s?)#\s?)([a-z]{0,12}[-_]?\d[\w-]{2,30})/gi;

/** An order is recognised by the last run of digits in its number, since customers drop prefixes. */
export function digitsOf(orderNumber: string): string | undefined {
  return orderNumber.match(/\d+/g)?.at(-1);
}

export function findMentions(ticket: Ticket, thread: Message[]): Mentions {
  const text = (from: Message[]): string =>
    [...from.toReversed().map((message) => message.text), ticket.subject].map(reveal).join("\n");
  const fromCustomer = text(thread.filter(({ author }) => author === "customer"));
  const named = new Set([...fromCustomer.matchAll(NAMED)].flatMap(([, number = ""]) => digitsOf(number) ?? []));
  const any = new Set([...named, ...(text(thread).match(/\d{1,40}/g) ?? [])]);
  return { named: [...named], any: [...any].slice(0, MAX_NUMBERS) };
}
