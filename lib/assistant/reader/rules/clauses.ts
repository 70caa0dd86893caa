import { type Act, actOf } from "./acts";
import type { Catalog, Order } from "./catalog";
import { joinCoordinated } from "./coordination";
import { type Mention, markMentions } from "./mentions";
import { isOrderNumber } from "./order-numbers";
import { type Sentence, splitSentences } from "./sentences";
import { type Token, textOf, tokenize, wordAt } from "./tokens";
import { AUXILIARIES, PREPOSITIONS, wordSet } from "./vocabulary";

/** A stretch of a sentence with at most one verb that matters. */
export type Clause = {
  sentence: Sentence;
  /** The mark or conjunction before it: "." at the start of a sentence, "" where only a new subject began it. */
  opener: string;
  tokens: Token[];
  text: string;
  mentions: Mention[];
  act: Act;
  /** It has no verb of its own, and took its act from a neighbour. */
  borrowed?: boolean;
};

const OPENERS = wordSet(`, ; : - ( ) ? and but because since so although though however while whereas which except
  plus otherwise unless cause cuz as`);
const NEW_SUBJECT = wordSet("i im ive id ill we please thanks thank if its theyre");
const BEFORE_SUBJECT = wordSet(
  "before how what when where if whether unless that cases circumstances situations days long way chance nor",
);

/** Phrases of several words that act as one. The replacement takes the place of them all. */
const PHRASES: [first: ReadonlySet<string>, pattern: RegExp, replacement: string][] = [
  [wordSet("as along together in"), /^(?:as well as|along with|together with|in addition to)\b/, "and"],
  [wordSet("as"), /^as well\b/, "too"],
  [wordSet("as"), /^as (?:soon|quickly) as (?:possible|you can)\b/, "asap"],
  [wordSet("as"), /^as for\b/, ";"],
  [wordSet("method payment"), /^(?:method|payment) (?::|is) (?:my )?(?:gift|credit|debit) card\b/, "via PAY"],
  [wordSet("part"), /^part of(?= (?:my |the |an )?(?:ORDER|order))/, "something from"],
  [wordSet("not"), /^not (?:only|just)\b/, "also"],
  [wordSet("instead rather"), /^(?:instead of|rather than)\b/, "not"],
  [
    wordSet("apart aside other except excluding minus with besides"),
    /^(?:(?:apart|aside) from|other than|except for|excluding|minus|besides|with the exception of)\b/,
    "except",
  ],
  [wordSet("order purchase"), /^(?:order|purchase)(?: (?:number|no|nr|num|id))?(?: :)?(?= ORDER)/, ""],
  [
    wordSet("to via onto on with using by as through"),
    /^\w+(?: (?:my|the|a|our))?(?: (?:original|same))? (?:(?:gift|credit|debit) card|card|paypal|visa|mastercard|payment method|(?:bank )?account(?! ORDER))\b/,
    "via PAY",
  ],
  [
    wordSet("shipping postage delivery"),
    /^(?:(?:shipping|postage|delivery)(?: and handling)? (?:fees?|costs?|charges?)|(?:shipping|postage)(?: and handling)?(?! (?:label|address|box|them|it|back|time|options?|instructions|the|my|details|confirmation)))\b/,
    "SHIPPING",
  ],
];

function joinPhrases(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; ) {
    const word = wordAt(tokens, at);
    const ahead = PHRASES.some(([first]) => first.has(word)) ? textOf(tokens.slice(at, at + 6)) : "";
    const [, pattern, replacement] = PHRASES.find(([first, form]) => first.has(word) && form.test(ahead)) ?? [];
    const phrase = pattern?.exec(ahead)?.[0];
    const notTheCharge = replacement === "SHIPPING" && /^(?:in|during|free|prepaid)$/.test(wordAt(tokens, at - 1));
    const ownAccount =
      replacement === "via PAY" &&
      /^(?:with|on|to|using) .*account$/.test(phrase ?? "") &&
      !/refund|money|back/.test(textOf(tokens.slice(Math.max(0, at - 8), at)));
    if (!phrase || notTheCharge || ownAccount) joined.push(...tokens.slice(at, ++at));
    else {
      if (replacement) joined.push(...replacement.split(" ").map((part) => ({ word: part })));
      at += phrase.split(" ").length;
    }
  }
  return joined;
}

function startsClause(tokens: Token[], at: number): boolean {
  const word = wordAt(tokens, at);
  const previous = wordAt(tokens, at - 1);
  const next = wordAt(tokens, at + 1);
  if (word === "not" || word === "without")
    return !AUXILIARIES.has(previous) && /^(?:the|a|an|for|my|ITEM|SHIPPING|ORDER)$/.test(next);
  if (word === "keeping" || word === "keep") return previous === "ITEM";
  if (word === "that" || word === "it") return previous === "ITEM" && (word === "that" || AUXILIARIES.has(next));
  if (word === "please" && (AUXILIARIES.has(previous) || previous === "you" || previous === "i")) return false;
  return NEW_SUBJECT.has(word) && !AUXILIARIES.has(previous) && !BEFORE_SUBJECT.has(previous);
}

function splitClauses(sentence: Sentence, tokens: Token[]): Clause[] {
  const parts: { opener: string; tokens: Token[] }[] = [];
  let part = { opener: ".", tokens: [] as Token[] };
  let braces = 0;
  for (const [at, token] of tokens.entries()) {
    // Braces hold data, such as a new address, and not the customer's words.
    if (token.word === "{" && tokens.slice(at, at + 80).some(({ word }) => word === "}")) braces = 1;
    if (braces || token.word === "}") {
      braces = Number(token.word !== "}");
      continue;
    }
    const isOpener = OPENERS.has(token.word) && !(token.word === "which" && PREPOSITIONS.has(wordAt(tokens, at - 1)));
    if (part.tokens.length > 0 && (isOpener || startsClause(tokens, at))) {
      parts.push(part);
      part = { opener: isOpener ? token.word : "", tokens: [] };
    } else if (isOpener) part.opener = part.opener === "," && token.word === "and" ? ", and" : token.word;
    if (!isOpener) part.tokens.push(token);
  }
  if (part.tokens.length > 0) parts.push(part);
  let orderNumber: string | undefined;
  return parts.map(({ opener, tokens }) => {
    orderNumber = tokens.find(({ word }) => word === "ORDER")?.raw ?? orderNumber;
    const mentions = tokens.flatMap((token) => token.mentions ?? []);
    for (const mention of mentions) mention.orderNumber = orderNumber;
    const text = textOf(tokens);
    return { sentence, opener, tokens, text, mentions, act: actOf(text) };
  });
}

export function readClauses(text: string, orders: Order[], catalog: Catalog, isAnswer: boolean): Clause[] {
  return splitSentences(text).flatMap((sentence) => {
    const tokens = tokenize(sentence.raw, (chunk, before, after) => isOrderNumber(orders, chunk, before, after));
    return splitClauses(sentence, joinCoordinated(markMentions(joinPhrases(tokens), catalog, isAnswer)));
  });
}

export function written(clauses: Clause[], kind: "ORDER" | "MONEY"): string[] {
  return clauses.flatMap(({ tokens }) => tokens.flatMap(({ word, raw }) => (word === kind && raw ? raw : [])));
}

export function says(clauses: Clause[], pattern: RegExp): boolean {
  return clauses.some(({ text }) => pattern.test(text));
}
