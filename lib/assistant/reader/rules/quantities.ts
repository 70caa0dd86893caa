import { type Token, textOf, wordAt } from "./tokens";
import { numberIn } from "./vocabulary";

/** "Some" is a count that the customer left vague. */
export type Count = number | "all" | "some";

const NUMBER = String.raw`\d{1,6}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve`;
const BEFORE = new RegExp(
  `(?:^| )((${NUMBER}|single|an?|both|all|each|some|few|couple|several|half|most)(?: x| (?:pairs?|units?|sets?))?(?: (?:out )?of)?(?: (?:the|my|our|these|those))?(?: (?:${NUMBER}))?(?: pairs of)?)$`,
);
const LOOSE = new RegExp(
  `(?<!\\b(?:the|this|that|new|other|another|which|no|wrong|right|different|size|blue|first|day|ending|in|it|at|after|thats|took|\\d+) )(?!\\d{4})\\b(${NUMBER}|both|all|some|few|couple)(?= (?:of (?:them|these|those|the)|is|was|are|were|has|have|arrived|came|broke|back|please|units?|only|for|to)\\b|$)`,
);

function toCount(word: string): Count {
  if (word === "both") return 2;
  if (word === "all" || word === "each") return "all";
  return /^an?$/.test(word) ? 1 : (numberIn(word) ?? "some");
}

/** The count at the end of `tokens`, such as "one of the two" or "2 x", and how many tokens it takes. */
export function countBefore(tokens: Token[]): { count: Count | undefined; length: number } {
  const [, phrase, word] = BEFORE.exec(textOf(tokens.slice(-7))) ?? [];
  if (!phrase || !word) return { count: undefined, length: 0 };
  const total = word === "all" ? numberIn(phrase.split(" ").at(-1) ?? "") : undefined;
  return { count: total ?? toCount(word), length: phrase.split(" ").length };
}

/** "x2", "(2)" or "qty: 2", in or after the description that runs from `start` to `end`. */
export function countAfter(
  tokens: Token[],
  start: number,
  end: number,
): { count?: Count; end: number; isAll: boolean } {
  const inside =
    /^\( (?:x |qty (?:: )?|quantity (?:: )?|just |only )?(\w+)(?: x| of them| of \w+| units?| only)? \)$/.exec(
      textOf(tokens.slice(start, end)),
    )?.[1];
  if (inside && (numberIn(inside) || /^(?:both|all)$/.test(inside)))
    return { count: toCount(inside), end, isAll: true };
  const marked = /^(?:[-,] )?(?:x|qty|quantity)(?: :)? (\d{1,6})\b/.exec(textOf(tokens.slice(end, end + 4)));
  if (marked && wordAt(tokens, end + marked[0].split(" ").length) !== "x")
    return { count: Number(marked[1]), end: end + marked[0].split(" ").length, isAll: false };
  const labelled = /\b(?:qty|quantity)(?: :)? (\d{1,6})\b|\) \( (?:x )?(\d{1,3}) \)/.exec(
    textOf(tokens.slice(start, end)),
  );
  return { count: labelled ? Number(labelled[1] ?? labelled[2]) : undefined, end, isAll: false };
}

/** A count that stands apart from its item: "two of them are cracked". */
export function looseCount(text: string): Count | undefined {
  const word = LOOSE.exec(text)?.[1];
  return word ? toCount(word) : undefined;
}
