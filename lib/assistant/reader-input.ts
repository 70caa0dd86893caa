import { reveal } from "@/db/untrusted/reveal";
import { toDecimal } from "@/lib/money/money";
import { isoDate } from "@/lib/runtime/time";
import { lineHandle, orderHandle } from "./handles";
import type { Sources } from "./load-sources";
import type { ReaderInput } from "./reader-contract";

export const MAX_THREAD_CHARACTERS = 60_000;

/** The thread's visible text, newest first until the budget is spent, and the orders under handles. No ids, no addresses. */
export function buildReaderInput({ ticket, thread, orders }: Sources): { input: ReaderInput; partial: boolean } {
  const written = thread.filter(({ kind }) => kind === "message");
  const messages: ReaderInput["messages"] = [];
  let budget = MAX_THREAD_CHARACTERS;
  for (const { author, text } of written.toReversed()) {
    if (budget > 0) messages.push({ from: author, text: reveal(text).slice(0, budget) });
    budget -= text.length;
  }

  const input: ReaderInput = {
    subject: reveal(ticket.subject),
    messages: messages.reverse(),
    orders: orders.map(({ number, placedAt, currency, lines }, orderIndex) => ({
      handle: orderHandle(orderIndex),
      number,
      placed: isoDate(placedAt),
      lines: lines.map(({ title, quantity, unitPrice }, lineIndex) => ({
        handle: lineHandle(orderIndex, lineIndex),
        title: reveal(title),
        quantity,
        price: toDecimal({ amount: unitPrice, currency }),
      })),
    })),
  };
  return { input, partial: budget < 0 };
}
