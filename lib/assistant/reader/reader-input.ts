import { reveal } from "@/db/untrusted/reveal";
import { toDecimal } from "@/lib/money/money";
import { isoDate } from "@/lib/runtime/time";
import { type FileWindow, fileWindow } from "./file-window";
import { lineHandle, orderHandle } from "./handles";
import type { Sources } from "./load-sources";
import type { ReaderInput } from "./reader-contract";
import type { ThreadMessage } from "./thread-window";

/** The part of the sources that a reading depends on. */
export type ReaderSources = Pick<Sources, "orders" | "mentions"> & {
  ticket: Pick<Sources["ticket"], "subject">;
  thread: ThreadMessage[];
};

export function describeOrders(orders: Sources["orders"]): ReaderInput["orders"] {
  return orders.map(({ number, placedAt, currency, lines }, orderIndex) => ({
    handle: orderHandle(orderIndex),
    number,
    placed: isoDate(placedAt),
    lines: lines.map(({ title, quantity, unitPrice }, lineIndex) => ({
      handle: lineHandle(orderIndex, lineIndex),
      title: reveal(title),
      quantity,
      price: toDecimal({ amount: unitPrice, currency }),
    })),
  }));
}

/** The thread's visible text, and the orders under handles. No ids, no addresses, and no attachment unless it is given. */
export function buildReaderInput(
  { ticket, thread, orders }: ReaderSources,
  files: Sources["files"] = [],
): { input: ReaderInput; window: FileWindow } {
  const window = fileWindow(thread, files);
  const input: ReaderInput = {
    subject: reveal(ticket.subject),
    messages: window.messages,
    orders: describeOrders(orders),
  };
  return { input, window };
}
