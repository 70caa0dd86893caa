import { isFault } from "./acts";
import type { Clause } from "./clauses";
import type { Mention } from "./mentions";
import { type Count, looseCount } from "./quantities";
import { ABSENT, antecedents, ONLY, objectsOf, overlaps, type Remark, remarkKind } from "./remarks";
import { asksForUnknown, speaksOfUnknown } from "./unknown-items";

/** What one message says should be refunded, before any order is chosen. */
export type Wishes = {
  wanted: Mention[];
  /** Named, and not to be refunded: kept, exchanged, cancelled or already sent back. */
  kept: Mention[];
  /** Complained of or listed, with no word on what should happen to them. */
  undecided: Mention[];
  praised: Mention[];
  /** "Refund my order" is `order`; it yields to named items, where `everything` does not. */
  scope?: "everything" | "order" | "rest";
  shipping?: boolean;
  /** Something that is on none of the orders may be part of the request. */
  unknown: boolean;
  /** Counts that stand apart from their item. */
  counts: Count[];
};

const REST =
  /\b(?:the rest|everything else|all (?:the )?other|the (?:other|remaining) (?:items|things|products)|the others)\b/;
const EVERYTHING =
  /\b(?:everything|(?:whole|entire|full|complete) (?:order|purchase|lot|ORDER)|(?:all|every|each) (?:of )?(?:the |my )?(?:\w+ )?(?:items?|products?|things|goods)(?! (?:listed|below))|it all|all of (?:it|ORDER|(?:my|the) (?:order|ORDER))|ORDER in full|the lot)\b/;
const THE_ORDER =
  /\b(?:(?:return|returning|send|sending|send back)|(?:refund\w*|reimburs\w+|money back)(?: me)?(?: for| on| of)?) (?:(?:my|the|this|that|our) )?(?:(?:last|latest|recent) )?(?:ORDER|order|purchase)\b|\bthe whole thing\b|\b(?:ORDER|order) (?:to be |be )?(?:refunded|returned)\b/;
const PART_OF_ORDER = /\b(?:items?|something|part|some|one|few|things|products?|following)\b/;
const NEVER_CAME = /^(?:my |the )?(?:ORDER|order|parcel|package) (?:\S+ ){0,2}(?:never (?:arrived|came|showed)|lost)\b/;

/** The state of reading one message, clause by clause. */
type Progress = {
  wishes: Wishes;
  /** Remarks since the last item was asked for. Earlier ones are `passed`: no pronoun reaches them. */
  remarks: Remark[];
  passed: Remark[];
  /** A request whose items have yet to be named. */
  open?: Clause;
  /** Some item was taken from a pronoun or from the context. */
  inferred: boolean;
  /** Remarks on things that are on no order. */
  unknowns: { sentence: Clause["sentence"]; inReach: boolean }[];
  lookBacks: number;
};

/** Each look back compares the remarks in pairs, so a flood of requests must not each get one. */
const MOST_LOOK_BACKS = 20;
const MOST_LISTED = 300;

function want(progress: Progress, mentions: Mention[]): void {
  progress.wishes.wanted.push(...mentions);
  progress.passed.push(...progress.remarks.splice(0));
}

function wantAntecedents(progress: Progress, request: Clause): boolean {
  const found = progress.lookBacks++ < MOST_LOOK_BACKS ? antecedents(progress.remarks, request) : [];
  if (found.length === 0) return false;
  progress.inferred = true;
  want(progress, found);
  return true;
}

function noteRequest(progress: Progress, clause: Clause, objects: Mention[]): void {
  const { wishes, remarks } = progress;
  const { text } = clause;
  const shipping = /(?<!return )\bSHIPPING\b/.test(text);
  const listFollows = /\b(?:following|below)\b/.test(text);
  wishes.unknown ||= asksForUnknown(clause);
  if (shipping) wishes.shipping = true;
  if (objects.length > 0) want(progress, objects);
  if (shipping || objects.length > 0 || clause.borrowed) return;
  if (REST.test(text)) wishes.scope = "rest";
  else if (EVERYTHING.test(text) && !listFollows) wishes.scope = "everything";
  else if (THE_ORDER.test(text) && !PART_OF_ORDER.test(text)) wishes.scope ??= "order";
  else {
    // Once something is asked for, "please refund me" repeats the request and adds nothing.
    const addsFaulty = /\b(?:it|them|that|those)\b/.test(text) && remarks.some(({ kind }) => kind === "fault");
    const pointsBack = (wishes.wanted.length === 0 || addsFaulty) && !listFollows && !clause.sentence.raw.endsWith(":");
    if (!pointsBack || !wantAntecedents(progress, clause)) progress.open ??= clause;
  }
}

function noteKept({ wishes, remarks }: Progress, clause: Clause, objects: Mention[]): void {
  const { act, text, borrowed } = clause;
  if (/\bSHIPPING\b/.test(text)) wishes.shipping = false;
  if (act === "keep" && wishes.scope && borrowed) wishes.unknown ||= asksForUnknown(clause);
  wishes.kept.push(...objects);
  if (objects.length > 0 || borrowed || REST.test(text) || /\b(?:SHIPPING|ORDER|everything)\b/.test(text)) return;
  if (act !== "keep" && act !== "exchange") return;
  const meant = remarks.splice(/\b(?:them|those|these|both)\b/.test(text) ? 0 : -1).map(({ mention }) => mention);
  const secondThought = meant.length === 0 && /\bkeep\w* (?:it|them)\b/.test(text);
  wishes.kept.push(...(secondThought ? wishes.wanted.slice(-1) : meant));
}

function noteRemark(progress: Progress, clause: Clause, objects: Mention[]): void {
  const { act, text } = clause;
  const { wishes, remarks } = progress;
  if (act !== "praise" && speaksOfUnknown(clause)) {
    // Small talk before the first item, or after the request is settled, is out of a pronoun's reach.
    const inReach = act !== "none" || (wishes.wanted.length === 0 && (remarks.length > 0 || !!progress.open));
    progress.unknowns.push({ sentence: clause.sentence, inReach });
  }
  const othersMissing =
    act !== "praise" && ABSENT.test(text) && remarks.at(-1)?.kind === "bought" && objects.length === 0;
  if (othersMissing) progress.passed.push(...remarks.splice(0));
  if (NEVER_CAME.test(text)) wishes.scope ??= "order";
  const latest = remarks.slice(-MOST_LISTED).filter((remark) => remark.clause === remarks.at(-1)?.clause);
  const newSubject = /^(?:the|my|i|im) (?!(?:dont|do not|no longer) (?:like|need|want|require))/.test(text);
  const ofAll = latest.length === 1 || /\b(?:they|theyre|them|both|these|those|neither|none)\b/.test(text);
  for (const last of clause.mentions.length === 0 ? latest : []) {
    if (newSubject || !ofAll) break;
    if (isFault(text)) last.kind = "fault";
    else if (act === "praise" && clause.opener === "but" && last.kind === "fault") last.kind = "other";
    else if (act === "praise" && /^(?:it|its|they|that)\b/.test(text) && last.kind !== "fault") last.kind = "praise";
  }
  for (const mention of objects) remarks.push({ mention, kind: remarkKind(clause, mention), clause });
}

/** Settles a request that came before its items, and accounts for every item that nothing claimed. */
function conclude(progress: Progress, request: Clause | undefined, saysOnly: boolean): Wishes {
  const { wishes, remarks, passed } = progress;
  const listed = remarks.filter(({ kind }) => kind === "listed").map(({ mention }) => mention);
  if (wishes.wanted.length === 0) {
    if (request && !wishes.shipping && (!wishes.scope || listed.length > 0)) wantAntecedents(progress, request);
    else if (wishes.scope === "order" && listed.length > 0) want(progress, listed);
  }
  const named = wishes.wanted.length > 0;
  const withItems = new Set(passed.map(({ clause }) => clause.sentence));
  wishes.unknown ||= progress.unknowns.some(({ sentence, inReach }) =>
    named
      ? progress.inferred && (inReach || withItems.has(sentence))
      : !wishes.shipping && wishes.scope !== "everything",
  );
  // "Just the kettle", after a longer request, puts the rest of that request in doubt.
  const only = remarks.filter(({ kind }) => kind === "only");
  const stands = (wanted: Mention): boolean =>
    only.length === 0 || only.some(({ mention }) => overlaps(mention, wanted));
  wishes.undecided.push(...wishes.wanted.filter((wanted) => !stands(wanted)));
  wishes.wanted = wishes.wanted.filter(stands);
  for (const { mention, kind } of [...passed, ...remarks]) {
    const beside = named && (kind === "bought" || (kind === "other" && saysOnly));
    if (kind === "praise") wishes.praised.push(mention);
    else if (!beside) wishes.undecided.push(mention);
  }
  return wishes;
}

/** In an answer to support, naming an item is asking for it. */
export function readWishes(clauses: Clause[], isAnswer: boolean): Wishes {
  const wishes: Wishes = { wanted: [], kept: [], undecided: [], praised: [], unknown: false, counts: [] };
  const progress: Progress = { wishes, remarks: [], passed: [], inferred: false, unknowns: [], lookBacks: 0 };
  for (const clause of clauses) {
    const { act, text } = clause;
    const objects = objectsOf(clause);
    const count = objects.length === 0 && act !== "purchase" ? looseCount(text) : undefined;
    if (count) wishes.counts.push(/^(?:keep|praise|exchange)$/.test(act) ? "some" : count);
    if (act === "refund" || act === "expect") noteRequest(progress, clause, objects);
    else if (/^(?:keep|exchange|cancel|change|retract|status)$/.test(act)) noteKept(progress, clause, objects);
    else if (act !== "policy") noteRemark(progress, clause, objects);
  }
  const saysOnly = clauses.some(({ text, opener }) => ONLY.test(text) && opener !== "but");
  return conclude(progress, progress.open ?? (isAnswer ? clauses[0] : undefined), saysOnly);
}
