import { hasFileText, MAX_POINTS, type ReaderInput, type ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import { buildCatalog, type Catalog } from "./catalog";
import { chooseRefund, TOO_LONG } from "./choose-refund";
import { type Reading, readIntent } from "./intent";
import { detectLanguage } from "./language";
import { readMood } from "./mood";
import { historyPoints, sentencesOf } from "./points";
import { readReceipts } from "./receipts";
import { claimedAmount, clip, summarize } from "./summary";
import { clausesOf, readThread, type Thread } from "./thread";

function questionFor({ intent, key }: Reading): string | undefined {
  if (intent !== "unclear") return undefined;
  return key?.act === "fault" ? "Does the customer want a refund or a replacement?" : "What does the customer need?";
}

function choose(thread: Thread, catalog: Catalog, { orders }: ReaderInput): ReturnType<typeof chooseRefund> {
  if (catalog.budget < 0) return TOO_LONG;
  if (thread.turns.some(({ beforeGap, clauses }) => beforeGap && clauses.some(({ act }) => act === "refund")))
    return { question: "Part of the thread was not read. Does the first request still stand?" };
  return chooseRefund(thread, orders);
}

/** Reads a thread with rules alone. It proposes only what is clear, and otherwise says what staff must find out. */
export function readWithRules(input: ReaderInput): ReaderOutput {
  const catalog = buildCatalog(input.orders);
  const thread = readThread(input, catalog);
  const reading = readIntent(thread);
  const clauses = [...clausesOf(thread), ...(thread.settled ? [] : thread.subject)];
  const choice = reading.intent === "refund_request" ? choose(thread, catalog, input) : undefined;
  const refund = choice && "order" in choice ? choice : undefined;
  const question = choice && "question" in choice ? choice.question : questionFor(reading);
  const { summary, points: asks } = summarize(reading, clauses, thread.subject, refund);
  const said = sentencesOf(input);
  // "Can I get a refund?" is what the customer wants, and no second question.
  const history = historyPoints(said).filter(
    ({ kind, quote }) => kind !== "question" || !(summary.includes(quote) || asks.some((ask) => ask.quote === quote)),
  );
  const points = [...asks, ...history].slice(0, MAX_POINTS);
  return {
    intent: reading.intent,
    summary,
    points,
    ...readMood(input.subject, said, { intent: reading.intent, points }),
    language: detectLanguage(input.subject, said),
    openQuestions: question ? [clip(question, 200)] : [],
    claimedAmount: claimedAmount(clauses),
    ...(hasFileText(input) && { receipts: readReceipts(input.messages) }),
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
