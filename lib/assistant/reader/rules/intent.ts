import type { Intent } from "@/db/vocabulary";
import { type Act, declinesExchange } from "./acts";
import { type Clause, says } from "./clauses";
import { conditionalRequests, MONEY_WORD } from "./hedges";
import { clausesOf, type Thread, type Turn } from "./thread";
import { isOrdinary } from "./vocabulary";

/** The intent, and the clause that shows it best. */
export type Reading = { intent: Intent; key: Clause | undefined };

const INTENT_OF: [Act, Intent][] = [
  ["status", "refund_status"],
  ["exchange", "exchange"],
  ["cancel", "cancel_order"],
  ["policy", "policy_question"],
  ["tracking", "order_status"],
  ["account", "account"],
];

function isEnglish(clauses: Clause[]): boolean {
  const words = clauses
    .flatMap(({ tokens }) => tokens.map(({ word }) => word))
    .filter((word) => /^[\p{Ll}\p{Lo}]/u.test(word));
  return words.length < 6 || words.filter(isOrdinary).length >= words.length * 0.3;
}

function isThanks(clauses: Clause[]): boolean {
  return says(clauses, /\b(?:thanks?|thx|cheers|appreciated?)\b/) && !says(clauses, /\b(?:ITEM|ORDER|yes)\b/);
}

/** A refund clause wins over other asks only when it has an object of its own: "cancel it and refund me" cancels. */
function findRequest(clauses: Clause[]): Clause | undefined {
  const has = (...acts: Act[]): boolean => clauses.some(({ act }) => acts.includes(act));
  const withdrawnAt = clauses.findLastIndex(({ act, text, mentions, borrowed, opener }, at) => {
    if (mentions.length > 0 || borrowed) return false;
    // "The lamp is fine, no need to refund that" only spares the lamp.
    const spares = opener !== "." && clauses[at - 1]?.act === "praise" && clauses[at - 1]?.mentions.length;
    const declines =
      /\b(?:refund|return|after all|money)\b/.test(text) && !/SHIPPING|\b(?:rest|else|others?)\b/.test(text);
    return act === "retract" || (act === "keep" && declines && !spares);
  });
  const conditional = new Set(conditionalRequests(clauses));
  const requests = clauses.slice(withdrawnAt + 1).filter(({ act }) => act === "refund");
  const firm = requests.filter((clause) => !conditional.has(clause));
  if (firm.length === 0) return has("exchange", "tracking", "policy", "status", "cancel") ? undefined : requests[0];
  const named = firm.find(({ text }) => /\b(?:ITEM|SHIPPING)\b/.test(text));
  const looksAhead =
    !has("returned") &&
    clauses.every(({ act, text }) => act !== "status" || /\bwhen (?:will|can|do|should|would)\b/.test(text));
  if (has("status") && !looksAhead)
    return firm.find(({ text }) => /\b(?:return|send)\b/.test(text) && /\bITEM\b/.test(text));
  if (has("exchange")) {
    // Sending something back is half of an exchange, so only a word for money, or a separate item, makes it a refund.
    const swapsSomethingElse = clauses.some(({ act, text }) => act === "exchange" && /\b(?:ITEM|ORDER)\b/.test(text));
    return firm.find(({ text }) => MONEY_WORD.test(text)) ?? (swapsSomethingElse ? named : undefined);
  }
  return named ?? firm.find(({ text }) => !has("cancel") || /\breturn\b/.test(text));
}

function askIn(clauses: Clause[]): Reading | undefined {
  if (!isEnglish(clauses)) return undefined;
  const find = (wanted: Act): Clause | undefined => clauses.find(({ act }) => act === wanted);
  const request = findRequest(clauses);
  const shopping = says(
    clauses,
    /\bbefore (?:i )?(?:order|buy|purchas|plac)|\bthinking (?:of|about) (?:buying|ordering)/,
  );
  const hypothetical =
    request &&
    request.mentions.length === 0 &&
    /^(?:if i|what if|what happens)\b|^if\b.*\b(?:will|would) (?:you|u)\b/i.test(request.sentence.raw);
  if (request) return { intent: hypothetical || shopping ? "policy_question" : "refund_request", key: request };
  const complaint = find("fault");
  const expected = find("expect");
  if (expected) return { intent: complaint ? "refund_request" : "refund_status", key: expected };
  for (const [act, intent] of INTENT_OF) if (find(act)) return { intent, key: find(act) };
  const withdrawn = find("retract") ?? (find("refund") && find("keep"));
  if (withdrawn) return { intent: "other", key: withdrawn };
  const noReplacement = clauses.find(({ text }) => declinesExchange(text));
  const broken = clauses.some(({ act, text }) => act === "fault" && !declinesExchange(text));
  if (noReplacement && broken && !find("keep")) return { intent: "refund_request", key: noReplacement };
  const returned = find("returned");
  if (returned)
    return { intent: /thank|got|received|arrived|came/.test(returned.text) ? "other" : "refund_status", key: returned };
  return undefined;
}

/** "Yes please", to support's offer of a refund and nothing else. */
export function acceptsRefund({ clauses, asked }: Turn): boolean {
  const offered = asked.some(({ act }) => act === "refund") && !says(asked, /\b(?:or|which|what)\b/);
  return offered && /^(?:yes|yeah|yep|sure|correct|thats right|go ahead)\b/.test(clauses[0]?.text ?? "");
}

/** The newest ask decides. A message without one, such as an answer to support, leaves the earlier ask standing. */
export function readIntent(thread: Thread): Reading {
  for (const turn of thread.turns.toReversed()) {
    const reading = askIn(turn.clauses);
    const narrows = reading?.key?.act === "retract" && turn.clauses.some(({ mentions }) => mentions.length > 0);
    if (reading && !(narrows && turn !== thread.turns[0])) return reading;
    if (acceptsRefund(turn)) return { intent: "refund_request", key: turn.clauses[0] };
    const allWell = says(
      turn.clauses,
      /\b(?:sorted|resolved|all set|works? now|working now|found it|turned up|no need|changed my mind)\b/,
    );
    const closes = allWell || (turn.afterResolution && isThanks(turn.clauses));
    if (closes && turn !== thread.turns[0] && turn.asked.length === 0) return { intent: "other", key: turn.clauses[0] };
  }
  const clauses = clausesOf(thread);
  const complaint =
    clauses.find(({ act, mentions }) => act === "fault" && mentions.length > 0) ??
    clauses.find(({ text }) => /\b(?:broken|damaged|faulty|defective|cracked)\b/.test(text));
  const declined = clauses.some(({ act, text }) => act === "keep" && /\b(?:refund|return)/.test(text));
  const onlyThanks = isThanks(clauses) && !complaint && clauses.length < 4;
  const fromSubject = thread.settled || declined || onlyThanks ? undefined : askIn(thread.subject);
  if (fromSubject) return fromSubject;
  const longest = clauses.reduce<Clause | undefined>(
    (best, clause) => (clause.tokens.length > (best?.tokens.length ?? 0) ? clause : best),
    undefined,
  );
  const understood =
    isEnglish(clauses) &&
    clauses.some(({ tokens }) => tokens.some(({ word }) => /^[a-z]{2}/.test(word) && isOrdinary(word)));
  return { intent: understood && !complaint ? "other" : "unclear", key: complaint ?? longest };
}
