import type { ReaderInput, ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import { buildCatalog } from "./catalog";
import { chooseRefund, TOO_LONG } from "./choose-refund";
import { type Reading, readIntent } from "./intent";
import { claimedAmount, clip, summarize } from "./summary";
import { clausesOf, readThread } from "./thread";

function questionFor({ intent, key }: Reading): string | undefined {
  if (intent !== "unclear") return undefined;
  return key?.act === "fault" ? "Does the customer want a refund or a replacement?" : "What does the customer need?";
}

/** Reads a thread with rules alone. It proposes only what is clear, and otherwise says what staff must find out. */
export function readWithRules(input: ReaderInput): ReaderOutput {
  const catalog = buildCatalog(input.orders);
  const thread = readThread(input, catalog);
  const reading = readIntent(thread);
  const clauses = [...clausesOf(thread), ...(thread.settled ? [] : thread.subject)];
  const choice =
    reading.intent !== "refund_request"
      ? undefined
      : catalog.budget < 0
        ? TOO_LONG
        : chooseRefund(thread, input.orders);
  const refund = choice && "order" in choice ? choice : undefined;
  const question = choice && "question" in choice ? choice.question : questionFor(reading);
  return {
    intent: reading.intent,
    ...summarize(reading, clauses, thread.subject, refund),
    openQuestions: question ? [clip(question, 200)] : [],
    claimedAmount: claimedAmount(clauses),
    refund: refund
      ? {
          order: refund.order.handle,
          lines: refund.order.lines.flatMap((line) => {
            const quantity = refund.lines.get(line);
            return quantity ? { line: line.handle, quantity } : [];
          }),
          shipping: refund.shipping,
        }
      : null,
  };
}
