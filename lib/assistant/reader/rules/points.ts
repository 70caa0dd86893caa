import type { PointKind } from "@/db/vocabulary";
import { MAX_QUOTE, type ReaderInput, type ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import { timeLimit } from "./due-date";
import { splitSentences } from "./sentences";
import { clip } from "./summary";
import { lastSettled } from "./thread";

type Point = ReaderOutput["points"][number];

/** One sentence of the thread. `open` means that support has settled nothing since. */
export type Said = { from: "customer" | "support"; sent: string | undefined; text: string; at: number; open: boolean };

const MOST_OF_A_KIND = 2;
/** Parsing a date is the slow step, so only the newest candidates get it. */
const MOST_DATED = 20;

const TRIED =
  /\b(?:i|we)(?:['’]ve| have| had)?(?: (?:already|also|just|even|then))* (?:tried|called|phoned|rang|contacted|e-?mailed|checked|reset|restarted|cleaned|descaled|followed|replaced|asked|spoke|returned|(?:sent|posted|shipped) (?:\S+ ){1,3}back)\b/i;
const WE_PROMISE =
  /\b(?:i|we)(?:['’]ll| will| shall|(?:['’]re| are|['’]m| am) (?:going to|sending))\b(?! (?:not|need|be (?:closed|unable)))|\b(?:you|refund|replacement|it|parcel|order)(?:['’]ll| will| should) (?:be (?!able)|receive|get|see|have|arrive|ship|reach)/i;
const THEY_PROMISED =
  /\b(?:(?:i|we)(?: was| were|['’]ve been| have been) (?:promised|told|assured)|(?:you|your \w+(?: \w+)?)(?: ha(?:d|ve|s))?(?: already)? (?:promised|said|told|agreed|assured|guaranteed|confirmed))\b/i;
const NEEDS =
  /\b(?:need|needs|must|want|expect|please|deadline|unless|if|ha(?:ve|s) to|(?:can|could|will) (?:you|it)|you have|leav(?:e|ing))\b/i;
/** "It broke within two days" and "it came today" tell of the past. */
const LOOKS_BACK =
  /\b(?:broke|stopped|failed|died|arrived|came|received|got|ordered|bought|was|were|supposed|should have)\b(?<!\b(?:not|n['’]t) \w+)[^,;]{0,40}\b(?:by|within|until|before|today|tonight)\b|\b(?:as of|until) (?:today|now)\b/i;

export function sentencesOf({ messages }: ReaderInput): Said[] {
  const settledAt = lastSettled(messages);
  return messages.flatMap(({ from, sent, text }, at) =>
    splitSentences(text).map(({ raw }) => ({ from, sent, text: clip(raw, MAX_QUOTE), at, open: at > settledAt })),
  );
}

/** What was tried, promised, set as a deadline or left unanswered. Of each kind it keeps the newest. */
export function historyPoints(said: Said[]): Point[] {
  const repliedAt = said.findLast(({ from }) => from === "support")?.at ?? -1;
  const customer = said.filter(({ from }) => from === "customer");
  const newest = (kind: PointKind, sentences: Said[]): Point[] =>
    sentences.slice(-MOST_OF_A_KIND).map(({ text, sent }) => ({
      kind,
      quote: text,
      due: (/^(?:promised|deadline)$/.test(kind) && timeLimit(text, sent)?.due) || null,
    }));

  const deadlines = customer
    .filter(({ text, open }) => open && NEEDS.test(text) && !LOOKS_BACK.test(text) && !THEY_PROMISED.test(text))
    .slice(-MOST_DATED)
    .filter(({ text, sent }) => timeLimit(text, sent));
  const ours = said.filter(({ from, text }) => from === "support" && WE_PROMISE.test(text));
  // A claim is counted from a day that we do not know, so it gets no date.
  const claimed = customer.filter(({ text }) => THEY_PROMISED.test(text)).slice(-1);
  return [
    ...newest(
      "tried",
      customer.filter(({ text }) => TRIED.test(text)),
    ),
    ...newest("promised", ours),
    ...newest("promised", claimed).map((point) => ({ ...point, due: null })),
    ...newest("deadline", deadlines),
    ...newest(
      "question",
      customer.filter(({ text, at }) => at > repliedAt && /\S \S+ \S.*[?？]$/s.test(text)),
    ),
  ];
}
