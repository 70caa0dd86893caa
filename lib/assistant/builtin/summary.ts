import type { Intent } from "@/db/vocabulary";
import { declinesExchange } from "./acts";
import type { Refund } from "./choose-refund";
import { type Clause, written } from "./clauses";
import type { Reading } from "./intent";

const GIST: Record<Intent, string> = {
  refund_request: "The customer asks for a refund",
  refund_status: "The customer asks what has become of a refund",
  policy_question: "The customer asks about the shop's policy",
  order_status: "The customer asks about a delivery",
  cancel_order: "The customer wants to cancel",
  exchange: "The customer wants an exchange or a replacement",
  account: "The customer needs help with their account",
  other: "The customer wrote",
  unclear: "It is not clear what the customer wants",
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

function listOf(parts: string[]): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

function describe({ order, lines, shipping }: Refund): string {
  const number = plain(order.number, 30);
  if (shipping && order.lines.every((line) => lines.get(line) === line.quantity))
    return `all of order ${number}, with shipping`;
  const items = [...lines]
    .slice(0, 4)
    .map(([line, quantity]) => `${line.quantity > 1 ? `${quantity} × ` : ""}${plain(line.title, 55)}`);
  if (lines.size > 4) items.push(`${lines.size - 4} more`);
  return `${listOf(shipping ? [...items, "the shipping"] : items)} from order ${number}`;
}

function reasonIn(clauses: Clause[]): Clause | undefined {
  const faults = clauses.filter(
    ({ act, mentions, text }) => (act === "fault" && !declinesExchange(text)) || mentions.some(({ faulty }) => faulty),
  );
  return (
    faults.find(({ mentions }) => mentions.length > 0) ??
    clauses.find(({ act, mentions, tokens }) => act === "none" && mentions.length > 0 && tokens.length > 3) ??
    faults[0] ??
    clauses.find(({ opener }) => opener === "because")
  );
}

export function summarize({ intent, key }: Reading, clauses: Clause[], refund: Refund | undefined): string {
  const said = (clause: Clause, most: number): string => `“${plain(clause.sentence.raw, most)}”`;
  const reason = intent === "other" || intent === "account" ? undefined : reasonIn(clauses);
  const sentences: string[] = [];
  if (refund) sentences.push(`${GIST[intent]} of ${describe(refund)}.`);
  else {
    const [number] = written(clauses, "ORDER");
    const about = number && key && !key.sentence.raw.includes(number) ? ` (order ${plain(number, 30)})` : "";
    sentences.push(key ? `${GIST[intent]}${about}: ${said(key, 240)}` : `${GIST.unclear}.`);
  }
  if (reason && (refund || reason.sentence !== key?.sentence)) sentences.push(`They say: ${said(reason, 160)}`);
  const others = [...new Set(clauses.flatMap(({ act }) => ALSO[act] ?? []))];
  if (intent === "refund_request" && others.length > 0) sentences.push(`They also mention ${listOf(others)}.`);
  return clip(sentences.join(" "), 600);
}

export function chooseQuotes({ key }: Reading, clauses: Clause[]): string[] {
  const naming = clauses.findLast(({ act, mentions }) => mentions.length > 0 && act === key?.act);
  const sentences = [key, reasonIn(clauses), naming].flatMap((clause) => clause?.sentence.raw ?? []);
  return [...new Set(sentences.map((raw) => clip(raw, 300)))];
}

/** The figure in the request itself, or else the first one written. A price that only names a line is not a claim. */
export function claimedAmount(clauses: Clause[]): string | null {
  const asked = clauses.filter(({ act }) => act === "refund" || act === "status" || act === "expect");
  return written(asked, "MONEY").at(-1) ?? written(clauses, "MONEY")[0] ?? null;
}
