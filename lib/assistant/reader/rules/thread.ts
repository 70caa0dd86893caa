import type { ReaderInput } from "@/lib/assistant/reader/reader-contract";
import { orderNumbersIn } from "@/lib/assistant/reader/receipt-numbers";
import type { Catalog } from "./catalog";
import { type Clause, readClauses } from "./clauses";
import { spreadActs } from "./lists";

/** One customer message. `asked` holds support's question before it, if there was one. */
export type Turn = {
  clauses: Clause[];
  asked: Clause[];
  /** Support wrote just before it, and not only to say that they were still looking. */
  afterResolution: boolean;
  /** Later messages were not read, and may have settled or changed this one. */
  beforeGap: boolean;
};

/** The customer's messages since support last settled something. The subject belongs to the first message only. */
export type Thread = {
  subject: Clause[];
  turns: Turn[];
  settled: boolean /** The order numbers on the receipts that came with them. */;
  onReceipts: string[];
};

const SETTLED =
  /\b(?:(?:have|has|ve|was|were|been|is|i|we)(?: (?:now|just|been|already|fully)){0,3} (?:refunded|issued|processed|credited|reimbursed|approved|cancell?ed|replaced)|on its way|all done|unable to refund|can(?:no|'|’)t refund)\b|^(?:done|refunded)\b/i;
const HOLDING = /\b(?:look(?:ing)? into|get back to|checking|investigat|review|bear with|shortly|received your)/i;
const QUESTION = /\?|\b(?:let (?:us|me) know|please (?:tell|confirm|send|provide|reply))\b/i;

/** The index of support's last message that settled something, or -1. */
export function lastSettled(messages: ReaderInput["messages"]): number {
  return messages.findLastIndex(({ from, text }) => from === "support" && SETTLED.test(text));
}

export function readThread(input: ReaderInput, catalog: Catalog): Thread {
  const read = (text: string, isAnswer = false): Clause[] => {
    const clauses = readClauses(text, input.orders, catalog, isAnswer);
    spreadActs(clauses);
    return clauses;
  };
  const lastCustomer = input.messages.findLastIndex(({ from }) => from === "customer");
  const messages = input.messages.slice(0, lastCustomer + 1);
  const settledAt = lastSettled(messages);
  const gapAt = messages.findLastIndex(({ skippedBefore }) => skippedBefore);
  const turns: Turn[] = [];
  let asked: Clause[] = [];
  let afterResolution = false;
  for (const [at, { from, text }] of [...messages.entries()].slice(settledAt + 1)) {
    if (from === "customer")
      turns.push({ clauses: read(text, asked.length > 0), asked, afterResolution, beforeGap: at < gapAt });
    afterResolution = from === "support" && !HOLDING.test(text);
    asked = from === "support" ? read(text).filter(({ sentence }) => QUESTION.test(sentence.raw)) : [];
  }
  const subject = read(input.subject.replace(/^(?:(?:re|fwd?|aw): ?){1,5}/i, ""));
  const files = messages.slice(settledAt + 1).flatMap(({ attachments = [] }) => attachments);
  return { subject, turns, settled: settledAt >= 0, onReceipts: files.flatMap(({ text }) => orderNumbersIn(text)) };
}

export function clausesOf(thread: Thread): Clause[] {
  return thread.turns.flatMap(({ clauses }) => clauses);
}
