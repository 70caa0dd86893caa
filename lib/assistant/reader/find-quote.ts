const MAX_CONTEXT = 200;

// Mail is hard-wrapped, so only white space may differ between a quote and its source.
const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();

/** A blank line ends a sentence even without a full stop. */
const PARAGRAPH = "\u2029";
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？])|\u2029/;

/**
 * The quote as its source has it, widened to whole sentences, or null if no source does. Without the widening,
 * "Do not refund the grinder" could be quoted as "refund the grinder".
 */
export function findQuote(quote: string, sources: string[]): string | null {
  const wanted = squeeze(quote);
  for (const source of wanted ? sources : []) {
    const marked = source.trim().replace(/\s+/g, (space) => (/\n[^\n]*\n/.test(space) ? PARAGRAPH : " "));
    const start = marked.replaceAll(PARAGRAPH, " ").indexOf(wanted);
    if (start < 0) continue;
    const end = start + wanted.length;
    const before =
      marked
        .slice(Math.max(0, start - MAX_CONTEXT), start)
        .split(SENTENCE_END)
        .at(-1) ?? "";
    // From the quote's last character, which may itself end the sentence.
    const [after = ""] = marked.slice(end - 1, end + MAX_CONTEXT).split(SENTENCE_END);
    return squeeze(
      `${before.length === MAX_CONTEXT ? "…" : ""}${before}${wanted}${after.slice(1)}${after.length > MAX_CONTEXT ? "…" : ""}`,
    );
  }
  return null;
}

/** The sum as the customer wrote it, or null. "9.00" is not found in "289.00". */
export function findFigure(figure: string, sources: string[]): string | null {
  const wanted = squeeze(figure);
  const whole = new RegExp(`(?<!\\d|\\d[.,])${wanted.replace(/[^\w ]/g, "\\$&")}(?![.,]?\\d)`);
  return /\d/.test(wanted) && sources.some((source) => whole.test(squeeze(source))) ? wanted : null;
}
