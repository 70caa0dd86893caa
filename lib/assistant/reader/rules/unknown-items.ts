import { actOf } from "./acts";
import type { Clause } from "./clauses";
import { type Token, textOf, wordAt } from "./tokens";
import { ADJECTIVES, DETERMINERS, isOrdinary, numberIn, PARTS } from "./vocabulary";

const BEFORE_OBJECT = /^(?:return|returning|refund|refunding|reimburse|send|sending|back|for|of|on)$/;

/** Things that may be goods although every word of them is ordinary. */
const ORDINARY_PRODUCT = /\b(?:gift card|phone(?! number)|other (?:thing|item|stuff))\b/;

function leadsUpToNoun(word: string): boolean {
  return (
    DETERMINERS.has(word) || ADJECTIVES.has(word) || !!numberIn(word) || /^(?:also|just|only|x|me|pair|of)$/.test(word)
  );
}

/** The noun phrase at `start`, when it names something that is on none of the customer's orders. */
function unknownAt(tokens: Token[], start: number): string[] {
  let at = start;
  while (at < start + 6 && leadsUpToNoun(wordAt(tokens, at))) at++;
  const words: string[] = [];
  for (; words.length < 3 && !isOrdinary(wordAt(tokens, at)); at++) words.push(wordAt(tokens, at));
  const phrase = textOf(tokens.slice(Math.max(start, at - 1), at + 2));
  return words.length === 0 && ORDINARY_PRODUCT.test(phrase) ? [wordAt(tokens, at)] : words;
}

export function opensWithUnknown({ tokens }: Clause): boolean {
  // A word with an object of its own is a verb: "mark it as approved".
  if (!isOrdinary(wordAt(tokens, 0)) && /^(?:it|them|me|us|the|this|my|your)$/.test(wordAt(tokens, 1))) return false;
  const words = unknownAt(tokens, 0);
  return words.length > 0 && !(words.length > 1 && PARTS.has(words[0] ?? "") && /(?:s|ed)$/.test(words[1] ?? ""));
}

/** "The strap of the watch" and "the chair cushion" name a line, but do not ask for it. */
function asksForPart({ text, tokens }: Clause): boolean {
  const owned = /\b(?:the|a|an|my) (?:\w+ )?([a-z]+) (?:of|for|from|on) (?:the |my )?ITEM/.exec(text)?.[1];
  if (owned && !isOrdinary(owned) && actOf(owned) !== "refund") return true;
  return tokens.some(({ word, startsLine }, at) => {
    const followsObject =
      wordAt(tokens, at - 1) === "ITEM" &&
      tokens.slice(Math.max(0, at - 4), at).some((token) => BEFORE_OBJECT.test(token.word));
    return followsObject && !startsLine && !isOrdinary(word) && !/(?:ed|ing)$/.test(word);
  });
}

/** True when a request's object is something other than the customer's lines: "refund the toaster". */
export function asksForUnknown(clause: Clause): boolean {
  const { tokens } = clause;
  if (clause.mentions.length > 0) return asksForPart(clause);
  if (clause.borrowed) return opensWithUnknown(clause);
  return tokens.some(({ word }, at) => {
    const opensPassive =
      DETERMINERS.has(word) && (at === 0 || /^(?:want|like|need|get|have)$/.test(wordAt(tokens, at - 1)));
    return unknownAt(tokens, opensPassive ? at : at + 1).length > 0 && (opensPassive || BEFORE_OBJECT.test(word));
  });
}

/** True when a remark is about such a thing: "the toaster is dented", but not "the lid is dented". */
export function speaksOfUnknown({ tokens, mentions, act, opener, text }: Clause): boolean {
  // Only people want or like things: "my nephew didn't want them".
  if (/^(?:my|our) (?:\S+ ){1,3}(?:want|like|need|hate)(?:s|d|ed)? (?:it|them)\b/.test(text)) return false;
  if (mentions.length > 0 || (act === "none" && /^(?:as|which|so|since|-|\()$/.test(opener))) return false;
  return tokens.some(({ word }, at) => {
    const afterVerb = /^(?:bought|ordered|purchased|received|got)$/.test(wordAt(tokens, at - 1));
    if (!(at === 0 && (DETERMINERS.has(word) || act === "fault")) && !afterVerb) return false;
    const words = unknownAt(tokens, at);
    const isVerb = !DETERMINERS.has(word) && !afterVerb && (tokens.length === 1 || /(?:ed|ing|s)$/.test(word));
    return words.length > 0 && !isVerb && !PARTS.has(words[0] ?? "");
  });
}
