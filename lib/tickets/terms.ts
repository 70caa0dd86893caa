import { MAX_TEXT_CHARS } from "@/lib/mail/limits";

// These scripts put no spaces between words, so each pair of neighbouring characters is a term.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
const WORD = /[\p{L}\p{N}]{1,40}/gu;
// The look-behind lets a match start only where a word does, which keeps the time linear.
const ADDRESS = /(?<![\p{L}\p{N}])[\p{L}\p{N}][\p{L}\p{N}._%+'=-]{0,63}@(?:[\p{L}\p{N}.-]{0,188}[\p{L}\p{N}])?/gu;
const NUMBER = /\d{3,40}/g;

/** Letters that Unicode does not take apart into a plain letter and a mark. */
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

function fold(text: string): string {
  // Taking characters apart can make a text 18 times as long.
  const unmarked = text.normalize("NFKD").slice(0, MAX_TEXT_CHARS).replace(/\p{M}/gu, "").toLowerCase();
  return unmarked.replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter);
}

/** The last character stands alone, so that every character begins a term. */
const pairs = (run: string): string[] => [...run].map((char, at, chars) => char + (chars[at + 1] ?? ""));
const all = (text: string, pattern: RegExp): string[] => text.match(pattern) ?? [];

/** What a text can be found by. An address counts whole and in parts, and "SO1042" also as 1042. */
export function textTerms(text: string): string[] {
  const folded = fold(text);
  const spaced = folded.replace(UNSPACED, " ");
  const addresses = spaced.includes("@") ? all(spaced, ADDRESS) : [];
  return [
    ...new Set([...all(spaced, WORD), ...addresses, ...all(folded, NUMBER), ...all(folded, UNSPACED).flatMap(pairs)]),
  ];
}

/** Each of these must begin one of a ticket's terms. An address stays whole, so it does not find its namesakes. */
export function queryTerms(query: string): string[] {
  const folded = fold(query);
  const spaced = folded.replace(UNSPACED, " ");
  const unspaced = all(folded, UNSPACED).flatMap((run) => pairs(run).slice(0, Math.max(1, [...run].length - 1)));
  return [...new Set([...all(spaced, ADDRESS), ...all(spaced.replace(ADDRESS, " "), WORD), ...unspaced])];
}
