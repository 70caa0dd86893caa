import type { Intent } from "@/db/vocabulary";
import { MAX_QUOTE, type ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import { matchingProducts } from "./choose-lines";
import type { Refund } from "./choose-refund";
import { type Clause, written } from "./clauses";
import type { Reading } from "./intent";
import { reasonIn } from "./reasons";

const GIST: Record<Intent, string> = {
  refund_request: "Wants a refund",
  refund_status: "Asks what has become of a refund",
  policy_question: "Asks about the shop's policy",
  order_status: "Asks about a delivery",
  cancel_order: "Wants to cancel",
  exchange: "Wants an exchange or a replacement",
  account: "Needs help with their account",
  other: "No request found",
  unclear: "Does not say clearly what they want",
};

const ALSO: Partial<Record<Clause["act"], string>> = {
  exchange: "an exchange",
  cancel: "a cancellation",
  change: "a change to an order",
};

/** Cuts at a word, and never through a surrogate pair. The result is a prefix of `text`. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  const space = text.lastIndexOf(" ", most);
  return text.slice(0, space > most / 2 ? space : most).replace(/[\uD800-\uDBFF]$/, "");
}

/** A customer's words or a title, made to read as plain text where markdown is rendered. */
function plain(text: string, most: number): string {
  const escaped = text
    .slice(0, most * 2)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>~]/g, "\\$&");
  return escaped.length > most ? `${clip(escaped, most - 1).replace(/\\$/, "")}…` : escaped;
}

const listOf = (parts: string[]): string => new Intl.ListFormat("en-GB").format(parts);

function describe({ order, lines, shipping }: Refund): string {
  const number = plain(order.number, 30);
  if (shipping && order.lines.every((line) => lines.get(line) === line.quantity))
    return `all of order ${number}, with shipping`;
  const items = [...lines]
    .slice(0, 4)
    .map(([line, quantity]) => `${line.quantity > 1 ? `${quantity} ×` : "the"} ${plain(line.title, 55)}`);
  if (lines.size > 4) items.push(`${lines.size - 4} more`);
  return `${listOf(shipping ? [...items, "the shipping"] : items)} from order ${number}`;
}

/** The products and the order that the customer names, when no refund says it better. */
function topicOf(clauses: Clause[]): string {
  const titles = clauses
    .flatMap(({ mentions }) => mentions)
    .slice(0, 20)
    .flatMap((mention) => {
      const [title, another] = new Set(matchingProducts(mention, mention.products).map(({ line }) => line.title));
      return title && !another ? `the ${plain(title, 55)}` : [];
    });
  const numbers = written(clauses, "ORDER").map((number) => `order ${plain(number, 30)}`);
  return listOf([titles, numbers].flatMap((names) => [...new Set(names)].slice(0, 3)));
}

/** A short statement and the sentences behind it. The desk shows both under the subject, so nothing is said twice. */
export function summarize(
  { intent, key }: Reading,
  clauses: Clause[],
  subject: Clause[],
  refund: Refund | undefined,
): Pick<ReaderOutput, "summary" | "points"> {
  // What is said of an item that is kept or exchanged is no reason for this refund.
  let onTopic = true;
  const relevant = clauses.filter(({ mentions: [first] }) => {
    if (first && refund) onTopic = first.products.some(({ line }) => refund.lines.has(line));
    return onTopic;
  });
  const cause = /^(?:refund_request|exchange|cancel_order|unclear)$/.test(intent) ? reasonIn(relevant) : undefined;
  const complaint = cause?.clause ?? relevant.find(({ act }) => act === "fault");
  const body = clauses.filter((clause) => !subject.includes(clause));
  const naming = relevant.find((clause) => clause.mentions.length > 0 && body.includes(clause));
  const shown = [key, complaint, naming].filter((clause) => clause && body.includes(clause));
  const quoted = shown.length > 0 ? shown : [body.find(({ tokens }) => tokens.length > 3) ?? key];
  const understood = !/^(?:other|unclear)$/.test(intent);
  const points = [...new Set(quoted.flatMap((clause) => clause?.sentence ?? []))].map((sentence) => {
    const isProblem = sentence === complaint?.sentence && !(understood && sentence === key?.sentence);
    return { kind: isProblem ? "problem" : "wants", quote: clip(sentence.raw, MAX_QUOTE), due: null } as const;
  });
  const topic = refund ? "" : topicOf(clauses);
  if (!understood && !topic && !cause && points[0])
    return { summary: `Wrote: “${plain(points[0].quote, 240)}”`, points: points.slice(1) };
  const others = intent === "refund_request" ? [...new Set(clauses.flatMap(({ act }) => ALSO[act] ?? []))] : [];
  const sentences = [
    refund ? `${GIST[intent]} for ${describe(refund)}.` : `${GIST[intent]}.`,
    topic && `Mentions ${topic}.`,
    cause && `Reason: ${cause.reason}.`,
    others.length > 0 && `Also brings up ${listOf(others)}.`,
  ];
  return { summary: clip(sentences.filter(Boolean).join(" "), 600), points };
}

/** The figure in the request itself, or else the first one written. A price that only names a line is not a claim. */
export function claimedAmount(clauses: Clause[]): string | null {
  const asked = clauses.filter(({ act }) => act === "refund" || act === "status" || act === "expect");
  return written(asked, "MONEY").at(-1) ?? written(clauses, "MONEY")[0] ?? null;
}
