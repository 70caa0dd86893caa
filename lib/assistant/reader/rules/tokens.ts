import type { Mention } from "./mentions";
import { respell } from "./spelling";

/**
 * A lower-case word, a mark, or an upper-case placeholder: ORDER, MONEY, PAY, SHIPPING or ITEM. Text is lowered first,
 * so no message can spell a placeholder.
 */
export type Token = {
  word: string;
  /** An ORDER or MONEY as the customer wrote it. */
  raw?: string;
  startsLine?: boolean;
  /** What an ITEM stands for: one product, or a list of them. */
  mentions?: Mention[];
};

const MONEY = String.raw`(?:[$€£¥₹]|\b(?:usd|eur|gbp|rs\.?)) ?\d{1,9}(?:[.,]\d{1,3}){0,3}|\d{1,9}(?:[.,]\d{1,3}){0,3} ?(?:[$€£](?!\d)|(?:dollars?|bucks|euros?|pounds|quid|usd|eur|gbp|yen|rupees)\b)|\d{1,6}\.\d\d(?![\d\p{L}]|\.\d)`;
const CHUNK = String.raw`(?:#\s?)?[\p{L}\p{N}]{1,40}(?:(?:[-_'’@]|(?<=\d)\.(?=\d))[\p{L}\p{N}]{1,40}){0,6}`;
const PIECE = new RegExp(String.raw`(${MONEY})|(${CHUNK})|[\n,;:(){}[\]/?%&+×–—-]`, "giu");
const MARKS: Record<string, string> = { "&": "and", "+": "and", "×": "x", "–": "-", "—": "-", "[": "(", "]": ")" };

function wordsIn(chunk: string): string[] {
  const plain = /^[a-z]+$/i.test(chunk) ? chunk : chunk.normalize("NFKD").replace(/['’\p{M}]/gu, "");
  return (plain.toLowerCase().match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? []).flatMap(respell);
}

/** `isOrder` sees each chunk that holds a digit, with the tokens before it and the text just after it. */
export function tokenize(text: string, isOrder?: (chunk: string, before: Token[], after: string) => boolean): Token[] {
  const tokens: Token[] = [];
  let startsLine = false;
  for (const match of text.matchAll(PIECE)) {
    const [raw, money, chunk] = match;
    const end = match.index + raw.length;
    if (money) tokens.push({ word: "MONEY", raw });
    else if (!chunk) {
      if (raw !== "\n") tokens.push({ word: MARKS[raw] ?? raw });
    } else if (/@|[a-z]_\d/i.test(chunk)) tokens.push({ word: "PAY" });
    else if (/\d/.test(chunk) && isOrder?.(chunk, tokens, text.slice(end, end + 12)))
      tokens.push({ word: "ORDER", raw });
    else tokens.push(...wordsIn(chunk).map((word, index) => ({ word, startsLine: startsLine && index === 0 })));
    startsLine = raw === "\n";
  }
  return tokens;
}

export function wordAt(tokens: Token[], index: number): string {
  return tokens[index]?.word ?? "";
}

export function textOf(tokens: Token[]): string {
  return tokens.map((token) => token.word).join(" ");
}

/** For comparing figures only. Nothing is paid from it. */
export function amountIn(text: string): number {
  const figure = /\d[\d.,]{0,20}/.exec(text)?.[0] ?? "";
  const cents = /[.,](\d{1,2})$/.exec(figure);
  return Number(`${figure.slice(0, cents?.index).replace(/\D/g, "")}.${cents?.[1] ?? 0}`);
}
