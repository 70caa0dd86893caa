import { MAX_PASSAGE_CHARS, MAX_TITLE_CHARS } from "./limits";

export type Piece = { heading: string; text: string };

const HEADING = /^ {0,3}#{1,6}[ \t]+(.*)$/m;

/** As much as fits, ending at a paragraph, a sentence or a word, whichever keeps it at least a third full. */
const PIECE = new RegExp(
  [
    String.raw`\S[^]{0,${MAX_PASSAGE_CHARS - 1}}$`,
    ...[String.raw`(?=\n\n)`, String.raw`(?<=[.!?])(?=\s)|(?<=[。！？])|(?=\n)`, String.raw`(?=\s)`, ""].map(
      (end) => String.raw`\S[^]{${MAX_PASSAGE_CHARS / 3},${MAX_PASSAGE_CHARS - 1}}(?:${end})`,
    ),
  ].join("|"),
  "gu",
);

/** Cuts markdown into passages that do not overlap. None spans two sections, and each knows its section's heading. */
export function splitPassages(markdown: string): Piece[] {
  const parts = ["", ...markdown.split(HEADING)];
  const pieces: Piece[] = [];
  let heading = "";
  for (let at = 0; at < parts.length; at += 2) {
    heading = `${heading} ${parts[at]}`.trim().slice(-MAX_TITLE_CHARS);
    const texts = parts[at + 1]?.trim().match(PIECE) ?? [];
    pieces.push(...texts.map((text) => ({ heading, text: text.trimEnd() })));
    // A heading with nothing under it belongs to the next one.
    if (texts.length > 0) heading = "";
  }
  return heading ? [...pieces, { heading: "", text: heading }] : pieces;
}
