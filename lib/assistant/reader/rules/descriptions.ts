import { type Product, stemOf } from "./catalog";
import { type Token, textOf, wordAt } from "./tokens";
import { ADJECTIVES, COLOURS, DETERMINERS, isOrdinary, MATERIALS, numberIn, SIZES, UNITS } from "./vocabulary";

const NOT_A_DESCRIPTION =
  /\b(?:ORDER|keep\w*|return\w*|refund\w*|exchang\w+|replace\w*|swap|cancel|fine|not (?:the|this|my)|except|but|and the)\b/;
const LABELS = /^(?:size|sized|color|compartment|version|model|variant|one|capacity|material)$/;
const TIGHT_LINK = /^(?:[-/:]|in|with|at|for)$/;
const LOOSE_LINK = /^(?:,|and)$/;

function isOption(token: Token, products: Product[]): boolean {
  const stem = stemOf(token);
  return products.some((product) => product.variant.has(stem));
}

function isDetail(tokens: Token[], at: number, products: Product[]): boolean {
  const token = tokens[at];
  if (!token) return false;
  const { word } = token;
  if (/^\d/.test(word) && (UNITS.has(wordAt(tokens, at + 1)) || wordAt(tokens, at - 1) === "size")) return true;
  if (word !== "in" && UNITS.has(word) && /^\d/.test(wordAt(tokens, at - 1))) return true;
  if (word === "MONEY" || word === "stainless") return true;
  return [COLOURS, SIZES, MATERIALS].some((set) => set.has(word)) || isOption(token, products);
}

/** The describing words at the end of `tokens`, which a product's name follows. */
export function describeBefore(tokens: Token[], products: Product[]): { tokens: Token[]; oddWords: string[] } {
  const oddWords: string[] = [];
  let start = tokens.length;
  for (let at = start - 1; at >= Math.max(0, tokens.length - 10); at--) {
    const word = wordAt(tokens, at);
    const isCount = numberIn(word) && !UNITS.has(wordAt(tokens, at + 1)) && wordAt(tokens, at - 1) !== "size";
    if (isCount || DETERMINERS.has(word) || word === "x") break;
    const listsDetails = word === "," && start < tokens.length && isDetail(tokens, at - 1, products);
    if (word === "size" || ADJECTIVES.has(word) || listsDetails || isDetail(tokens, at, products)) start = at;
    else if (isOrdinary(word)) break;
    else {
      // Only a determiner or a verb of returning shows that the unknown word belongs to the name.
      const opened = tokens.slice(Math.max(0, at - 4), at).findLast((token) => isOrdinary(token.word))?.word;
      if (opened && !DETERMINERS.has(opened) && !/^(?:return|refund|[:;,]|and)$/.test(opened)) break;
      if (
        /(?:ing|ed)$|^(?:love|except|swap|exchange|replace|cancel|modify|change|plus)$/.test(word) &&
        !DETERMINERS.has(opened ?? "")
      )
        break;
      oddWords.push(stemOf({ word }));
      start = at;
    }
  }
  return { tokens: tokens.slice(start), oddWords };
}

function bracketEnd(tokens: Token[], open: number): number | undefined {
  const closer = { "(": ")", "{": "}" }[wordAt(tokens, open) as "(" | "{"];
  if (typeof closer !== "string") return undefined;
  const inside = tokens.slice(open, open + 60);
  const length = inside.findIndex(({ word }) => word === closer);
  return length > 0 && !NOT_A_DESCRIPTION.test(textOf(inside.slice(0, length))) ? open + length + 1 : undefined;
}

/** One option of "- red / 10 hours / no". The slashes mark it out, whether or not the title has it. */
function slashedOptionEnd(
  tokens: Token[],
  link: number,
  started: boolean,
  startsName: (at: number) => boolean,
): number | undefined {
  const mark = wordAt(tokens, link);
  if (mark !== "-" && !(mark === "/" && started)) return undefined;
  const ahead = tokens.slice(link + 1, link + 6);
  const stop = ahead.findIndex(({ word }) => /^[-/,;:(?]$|^ORDER$/.test(word));
  if (stop > 0 && ahead[stop]?.word === "/") return link + 1 + stop;
  if (mark === "-" || stop === 0) return undefined;
  let end = link + 2;
  const goesOn = (word: string): boolean =>
    /^(?:[%x\d]+|size|card|batteries|hours|lbs|liters|cups)$/.test(word) ||
    (!isOrdinary(word) && !/(?:ed|[^s]s)$/.test(word));
  while (end < link + 5 && !startsName(end) && goesOn(wordAt(tokens, end))) end++;
  return end;
}

/** Where the description after a name ends: "(blue, glass)", "- 500ml / green", "with the laptop compartment". */
export function describeAfter(
  tokens: Token[],
  start: number,
  products: Product[],
  startsName: (at: number) => boolean,
): number {
  let end = start;
  let looseParts = 0;
  while (end < start + 60) {
    const group = bracketEnd(tokens, end) ?? slashedOptionEnd(tokens, end, end > start, startsName);
    if (group) {
      end = group;
      continue;
    }
    const link = wordAt(tokens, end);
    const loose = LOOSE_LINK.test(link);
    const afterLink = end + Number(loose || TIGHT_LINK.test(link));
    const article = afterLink > end && /^(?:the|a)$/.test(wordAt(tokens, afterLink));
    const first = afterLink + Number(article);
    // An option that is also a product's name is an option only where a new item could not begin.
    const optionsMayBeNames = loose ? looseParts > 0 && !article && link === "," : afterLink > end || end > start;
    let at = first;
    for (let token = tokens[at]; token && at < first + 8; token = tokens[++at]) {
      const labelled = wordAt(tokens, at + 1) === "compartment";
      const option = isOption(token, products) && optionsMayBeNames && !(at > first && token.startsLine);
      if (labelled || option || (LABELS.test(token.word) && (at > first || token.word === "size"))) continue;
      if (startsName(at) || !isDetail(tokens, at, products)) break;
    }
    const describesNext = at > first && (loose || afterLink === end) && startsName(at);
    const namesAnother = link === "and" && (article || wordAt(tokens, at - 1) === "one");
    const isSubject = loose && /^(?:is|was|are|were|has|i)$/.test(wordAt(tokens, at));
    const unknownNoun = loose && !isOrdinary(wordAt(tokens, at));
    if (at === first || describesNext || namesAnother || isSubject || unknownNoun) break;
    looseParts += Number(loose);
    end = at;
  }
  return end;
}
