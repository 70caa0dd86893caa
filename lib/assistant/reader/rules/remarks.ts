import type { Clause } from "./clauses";
import { isBare } from "./lists";
import type { Mention } from "./mentions";
import { wordAt } from "./tokens";
import { DETERMINERS } from "./vocabulary";

/** An item named without an ask, which a later "it" or "refund me" may point back to. */
export type Remark = {
  mention: Mention;
  kind: "only" | "fault" | "praise" | "listed" | "bought" | "other";
  clause: Clause;
};

export const ONLY = /\b(?:only|just) (?:(?:want|need|like|to|return\w*|refund|the|my) ){0,4}ITEM\b|\bITEM only\b/;
/** Goods that did not come, which the ones received are not. */
export const ABSENT = /\b(?:missing|the rest|nothing else|the others?)\b/;
const PLURAL_PRONOUN = /\b(?:them|these|those|both|they|following|below|two|three|all|items)\b/;

/** The items a clause acts on, without those that only locate them: "the charger for my laptop". */
export function objectsOf({ tokens, act, text }: Clause): Mention[] {
  let named = false;
  return tokens.flatMap(({ word, mentions }, at) => {
    const link = wordAt(tokens, at - (DETERMINERS.has(wordAt(tokens, at - 1)) ? 2 : 1));
    const placed =
      /^(?:to|with|in|by|from|via|at|like|than)$/.test(link) &&
      act === "refund" &&
      !/\b(?:help|happy|regards?) (?:with|to)\b/.test(text);
    const aside =
      placed ||
      /^(?:unlike|over|onto)$/.test(link) ||
      (named && /^(?:for|of|on|with|to|in|than|like)$/.test(link)) ||
      (/^(?:it|they|its|that) /.test(text) && act === "fault");
    named ||= word === "ITEM" || word === "SHIPPING";
    return mentions && !aside ? mentions : [];
  });
}

export function remarkKind(clause: Clause, mention: Mention): Remark["kind"] {
  if (ONLY.test(clause.text) && isBare(clause)) return "only";
  if (mention.fault || clause.act === "fault" || clause.act === "tracking") return "fault";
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
export function antecedents(remarks: Remark[], request: Clause): Mention[] {
  const of = (...kinds: Remark["kind"][]): Mention[] =>
    remarks.filter(({ kind }) => kinds.includes(kind)).map(({ mention }) => mention);
  if (of("only").length > 0) return of("only");
  const strong = of("fault", "listed");
  if (strong.length === 0 && ABSENT.test(request.text)) return [];
  const praise = of("praise");
  const spokenOf = PLURAL_PRONOUN.test(request.text) || of("other").length === 0 ? of("other", "bought") : of("other");
  const weak = spokenOf.filter((mention) => !praise.some((praised) => overlaps(mention, praised)));
  const singular = /(?<!\b(?:is|would|will) )\bit\b(?! (?:is|would|possible))/.test(request.text);
  const plural = PLURAL_PRONOUN.test(request.text);
  const found = strong.length > 0 ? strong : weak.length > 0 || !(singular || plural) ? weak : praise;
  const [first] = found;
  if (!first) return [];
  const isOne = found.length === 1 && !first.plural && !first.count;
  const needsMore = isOne && /\b(?:both|them|these|those)\b/.test(request.text);
  // "All of them", or a plural with one candidate left, also reaches items whose fault has no known word.
  const reaches = /\ball of th/.test(request.text) ? of("other").length > 0 : needsMore && of("other").length === 1;
  if (reaches && strong.length > 0 && praise.length === 0) return of("fault", "listed", "other");
  if (found.every((mention) => overlaps(mention, first))) return needsMore ? [] : found;
  return !singular && (plural || strong.length > 0) ? found : [];
}
