/** Addresses, and the "[image: …]" labels that mail programs write into the plain part only. */
const GENERATED = /\b(?:https?|mailto|cid):\S+|\[(?:image|cid):[^\]]{0,300}\]/gi;
/** Scripts written without spaces count by the character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])\p{L}){2,}/gu;
const MIN_NEW_WORDS = 3;

/**
 * Lines of the plain alternative that say something the HTML does not. Words are compared, since the two are
 * wrapped and decorated differently even in honest mail.
 */
export function plainOnlyLines(plain: string, htmlText: string): string[] {
  if (!plain) return [];
  const known = new Set(words(htmlText));
  return plain.split("\n").filter((line) => {
    const all = words(line.replace(GENERATED, " "));
    const unknown = all.filter((word) => !known.has(word)).length;
    return unknown >= MIN_NEW_WORDS && unknown * 2 >= all.length;
  });
}

function words(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
