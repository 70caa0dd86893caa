import { isFault } from "./acts";
import type { Clause } from "./clauses";
import { isBare } from "./lists";
import type { Mention } from "./mentions";
import { type Count, looseCount } from "./quantities";
import { wordAt } from "./tokens";
import { asksForUnknown, speaksOfUnknown } from "./unknown-items";
import { DETERMINERS } from "./vocabulary";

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

type Remark = { mention: Mention; kind: "only" | "fault" | "praise" | "listed" | "bought" | "other" };

const REST =
  /\b(?:the rest|everything else|all (?:the )?other|the (?:other|remaining) (?:items|things|products)|the others)\b/;
const EVERYTHING =
  /\b(?:everything|(?:whole|entire|full|complete) (?:order|purchase|lot|ORDER)|(?:all|every|each) (?:of )?(?:the |my )?(?:\w+ )?(?:items?|products?|things|goods)(?! (?:listed|below))|it all|all of (?:it|ORDER|(?:my|the) (?:order|ORDER))|ORDER in full|the lot)\b/;
const THE_ORDER =
  /\b(?:(?:return|returning|send|sending|send back)|(?:refund\w*|reimburs\w+|money back)(?: me)?(?: for| on| of)?) (?:(?:my|the|this|that|our) )?(?:(?:last|latest|recent) )?(?:ORDER|order|purchase)\b|\bthe whole thing\b|\b(?:ORDER|order) (?:to be |be )?(?:refunded|returned)\b/;
const ONLY = /\b(?:only|just) (?:(?:want|need|like|to|return\w*|refund|the|my) ){0,4}ITEM\b|\bITEM only\b/;
const PART_OF_ORDER = /\b(?:items?|something|part|some|one|few|things|products?|following)\b/;
const NEVER_CAME = /^(?:my |the )?(?:ORDER|order|parcel|package) (?:\S+ ){0,2}(?:never (?:arrived|came|showed)|lost)\b/;
const PLURAL_PRONOUN = /\b(?:them|these|those|both|they|following|below|two|three|all|items)\b/;

/** The items a clause acts on, without those that only locate them: "the charger for my laptop". */
function objectsOf({ tokens, act, text }: Clause): Mention[] {
  let named = false;
  return tokens.flatMap(({ word, mention }, at) => {
    const link = wordAt(tokens, at - (DETERMINERS.has(wordAt(tokens, at - 1)) ? 2 : 1));
    const placed =
      /^(?:to|with|in|by|from|via|at|like|than)$/.test(link) &&
      act === "refund" &&
      !/\b(?:help|happy|regards?) (?:with|to)\b/.test(text);
    const aside =
      placed ||
      (named && /^(?:for|of|on|with|to|in|than|like)$/.test(link)) ||
      (/^(?:it|they|its|that) /.test(text) && act === "fault");
    named ||= word === "ITEM" || word === "SHIPPING";
    return mention && !aside ? mention : [];
  });
}

function remarkKind(clause: Clause, mention: Mention): Remark["kind"] {
  if (ONLY.test(clause.text) && isBare(clause)) return "only";
  if (mention.faulty || clause.act === "fault" || clause.act === "tracking") return "fault";
  if (clause.act === "praise") return "praise";
  if (clause.act === "purchase" || clause.act === "returned") return "bought";
  return isBare(clause) ? "listed" : "other";
}

export function overlaps(a: Mention, b: Mention): boolean {
  const [first] = a.products;
  const [second] = b.products;
  return (!!first && b.products.includes(first)) || (!!second && a.products.includes(second));
}

/** What "it", "them" or a bare "refund me" stands for. Empty when that is not clear. */
function antecedents(remarks: Remark[], request: Clause): Mention[] {
  const of = (...kinds: Remark["kind"][]): Mention[] =>
    remarks.filter(({ kind }) => kinds.includes(kind)).map(({ mention }) => mention);
  const only = of("only");
  if (only.length > 0) return only;
  const strong = of("fault", "listed");
  const weak = of("other", "bought").filter((mention) => !of("praise").some((praised) => overlaps(mention, praised)));
  const singular = /(?<!\b(?:is|would|will) )\bit\b(?! (?:is|would|possible))/.test(request.text);
  const plural = PLURAL_PRONOUN.test(request.text);
  const found = strong.length > 0 ? strong : weak.length > 0 || !(singular || plural) ? weak : of("praise");
  const [first] = found;
  if (!first) return [];
  if (found.every((mention) => overlaps(mention, first))) {
    const needsMore =
      /\b(?:both|them|these|those)\b/.test(request.text) && found.length === 1 && !first.plural && !first.count;
    return needsMore ? [] : found;
  }
  return !singular && (plural || strong.length > 0) ? found : [];
}

export function readWishes(clauses: Clause[], isAnswer: boolean): Wishes {
  const wishes: Wishes = { wanted: [], kept: [], undecided: [], praised: [], unknown: false, counts: [] };
  const passed: Remark[] = [];
  let remarks: Remark[] = [];
  let open: Clause | undefined;
  let strangeRemark = false;
  let inferred = false;
  const want = (mentions: Mention[]): void => {
    wishes.wanted.push(...mentions);
    passed.push(...remarks);
    remarks = [];
  };
  for (const clause of clauses) {
    const { act, text } = clause;
    const objects = objectsOf(clause);
    const count = objects.length === 0 && act !== "purchase" ? looseCount(text) : undefined;
    if (count) wishes.counts.push(act === "keep" || act === "praise" || act === "exchange" ? "some" : count);
    if (act === "refund" || act === "expect") {
      wishes.unknown ||= asksForUnknown(clause);
      if (/\bSHIPPING\b/.test(text) && !/\breturn SHIPPING/.test(text)) wishes.shipping = true;
      else if (objects.length === 0 && !clause.borrowed) {
        const scope = REST.test(text)
          ? "rest"
          : EVERYTHING.test(text) && !/following/.test(text)
            ? "everything"
            : undefined;
        if (scope) wishes.scope = scope;
        else if (THE_ORDER.test(text) && !PART_OF_ORDER.test(text)) wishes.scope ??= "order";
        else {
          const sure =
            wishes.wanted.length === 0 ||
            (/\b(?:it|them|that|those)\b/.test(text) && remarks.some(({ kind }) => kind === "fault"));
          const found = sure && !/\b(?:following|below)\b/.test(text) ? antecedents(remarks, clause) : [];
          const listFollows = clause.sentence.raw.endsWith(":");
          if (found.length > 0 && !listFollows) {
            inferred = true;
            want(found);
          } else open ??= clause;
        }
      }
      if (objects.length > 0) want(objects);
    } else if (/^(?:keep|exchange|cancel|change|retract|status)$/.test(act)) {
      if (/\bSHIPPING\b/.test(text)) wishes.shipping = false;
      wishes.unknown ||= act === "keep" && wishes.scope !== undefined && !!clause.borrowed && asksForUnknown(clause);
      const pointsBack =
        objects.length === 0 && !clause.borrowed && !REST.test(text) && !/\b(?:SHIPPING|ORDER|everything)\b/.test(text);
      const last = pointsBack && /^(?:keep|exchange)$/.test(act) ? remarks.pop()?.mention : undefined;
      const secondThought =
        pointsBack && !last && act === "keep" && /\bkeep\w* (?:it|them)\b/.test(text) ? wishes.wanted.slice(-1) : [];
      wishes.kept.push(...objects, ...(last ? [last] : secondThought));
    } else if (act !== "policy") {
      strangeRemark ||= act !== "praise" && speaksOfUnknown(clause);
      if (NEVER_CAME.test(text)) wishes.scope ??= "order";
      const last = remarks.at(-1);
      const aboutLast =
        clause.mentions.length === 0 && !/^(?:the|my|i|im) (?!(?:dont|do not) (?:like|need|want))/.test(text);
      if (last && aboutLast && isFault(text)) last.kind = "fault";
      else if (last && aboutLast && act === "praise" && /^(?:it|its|they|that)\b/.test(text) && last.kind !== "fault")
        last.kind = "praise";
      remarks.push(...objects.map((mention) => ({ mention, kind: remarkKind(clause, mention) })));
    }
  }
  const request = open ?? (isAnswer ? clauses[0] : undefined);
  const listed = remarks.some(({ kind }) => kind === "listed");
  if (request && wishes.wanted.length === 0 && !wishes.shipping && (!wishes.scope || listed)) {
    inferred = true;
    want(antecedents(remarks, request));
  } else if (wishes.scope === "order" && listed && wishes.wanted.length === 0)
    want(remarks.filter(({ kind }) => kind === "listed").map(({ mention }) => mention));
  wishes.unknown ||=
    strangeRemark && (inferred || (wishes.wanted.length === 0 && !wishes.shipping && wishes.scope !== "everything"));
  const narrowed = wishes.wanted.length > 0 && clauses.some(({ text, opener }) => ONLY.test(text) && opener !== "but");
  for (const { mention, kind } of [...passed, ...remarks]) {
    if (narrowed && kind === "other") continue;
    if (kind === "praise") wishes.praised.push(mention);
    else if (kind !== "bought" || wishes.wanted.length === 0) wishes.undecided.push(mention);
  }
  return wishes;
}
