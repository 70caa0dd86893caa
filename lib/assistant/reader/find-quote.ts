const MAX_CONTEXT = 200;

// Mail is hard-wrapped, so only white space may differ between a quote and its source.
const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();

/** A blank line ends a sentence even without a full stop. */
const PARAGRAPH = "\u2029";
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？])|\u2029/;

/** `start` and `end` are offsets into the source. `text` has its white space squeezed. */
export type Passage = { text: string; start: number; end: number };

/** Where an offset into the squeezed text lies in the source. */
function sourceOffset(source: string, offset: number): number {
  let moved = offset;
  for (const { 0: space, index } of source.matchAll(/\s{2,}/g)) {
    if (index >= moved) break;
    moved += space.length - 1;
  }
  // Never between the halves of a surrogate pair.
  return /[\uDC00-\uDFFF]/.test(source.charAt(moved)) ? moved - 1 : moved;
}

/**
 * The quote as its source has it, widened to whole sentences, or null if it is not there. Without the widening,
 * "Do not refund the grinder" could be quoted as "refund the grinder".
 */
export function findPassage(quote: string, source: string): Passage | null {
  const wanted = squeeze(quote);
  const marked = source.replace(/\s+/g, (space) => (/\n[^\n]*\n/.test(space) ? PARAGRAPH : " "));
  const at = wanted ? marked.replaceAll(PARAGRAPH, " ").indexOf(wanted) : -1;
  if (at < 0) return null;
  const last = at + wanted.length - 1;
  const before =
    marked
      .slice(Math.max(0, at - MAX_CONTEXT), at)
      .split(SENTENCE_END)
      .at(-1) ?? "";
  // From the quote's last character, which may itself end the sentence.
  const [after = ""] = marked.slice(last, last + 1 + MAX_CONTEXT).split(SENTENCE_END);
  const start = sourceOffset(source, at - before.trimStart().length);
  const end = sourceOffset(source, last + after.trimEnd().length);
  const text = `${before.length === MAX_CONTEXT ? "…" : ""}${squeeze(source.slice(start, end))}${after.length > MAX_CONTEXT ? "…" : ""}`;
  return { text, start, end };
}

/** The quote's passage in the first source that holds it. */
export function findQuote(quote: string, sources: string[]): string | null {
  for (const source of sources) {
    const passage = findPassage(quote, source);
    if (passage) return passage.text;
  }
  return null;
}

/** The sum as the customer wrote it, or null. "9.00" is not found in "289.00". */
export function findFigure(figure: string, sources: string[]): string | null {
  const wanted = squeeze(figure);
  const whole = new RegExp(`(?<!\\d|\\d[.,])${wanted.replace(/[^\w ]/g, "\\$&")}(?![.,]?\\d)`);
  return /\d/.test(wanted) && sources.some((source) => whole.test(squeeze(source))) ? wanted : null;
}
