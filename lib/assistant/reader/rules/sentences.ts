/** `raw` is an exact substring of the message. A `listed` sentence is an entry of a list. */
export type Sentence = { raw: string; listed: boolean };

type Line = { text: string; start: number; end: number };

const BULLET = /^(?:[-*•–·+]\s{0,8}(?=\S)|\(?\d{1,3}[.)]\s{1,8})/;
const HISTORY = /^(?:-{2,10} ?(?:original|forwarded) message|begin forwarded message|_{20})/i;
const ATTRIBUTION = /(?:wrote|schrieb|a écrit|escribió) ?:$/i;
const SIGN_OFF =
  /^(?:--|sent from my .{1,40}|(?:(?:many|kind|best|warm|yours|all the) )?(?:(?:thanks|thank you)(?: again| a lot| so much| in advance)?|regards|wishes|sincerely|faithfully|truly|cheers|warmly|best)[,.!]?)$/i;
const FIELD = /^[A-Z][\w ()#]{1,20}: /;
const COMPANY = /\b(?:Ltd|Inc|LLC|GmbH)\.?$/;
const AFTERTHOUGHT = /\b(?:i|my|p\.?s|please|also|order|return|refund)\b|#/i;
const SENTENCE_END = /(?<!\b(?:nr|mr|mrs|ms|dr|approx|e\.g|i\.e|p\.s|qty|order no))[.!?](?=\s|$)|[。！？]/gi;
const NARROWEST_WRAP = 28;

function splitLines(text: string): Line[] {
  let offset = 0;
  return text.split("\n").map((raw) => {
    const start = offset + raw.length - raw.trimStart().length;
    offset += raw.length + 1;
    return { text: raw.trim(), start, end: start + raw.trim().length };
  });
}

/** The writer's own lines, with quotes and the signature blanked. Unmarked history ends the message. */
function ownLines(lines: Line[]): Line[] {
  const own: Line[] = [];
  let afterAttribution = false;
  let signed = false;
  let written = 0;
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    const next = lines[index + 1]?.text ?? "";
    const quoted = text.startsWith(">");
    if (HISTORY.test(text) || (/^from:/i.test(text) && /^(?:sent|date|to):/i.test(next))) break;
    const attribution = ATTRIBUTION.test(text) || (/^On .{0,80}\d/.test(text) && ATTRIBUTION.test(next));
    if (text && !attribution && !quoted && afterAttribution) break;
    if (text) afterAttribution = attribution && !quoted;
    signed ||= written > 0 && SIGN_OFF.test(text);
    const signature =
      (signed || COMPANY.test(text)) && !AFTERTHOUGHT.test(text) && !BULLET.test(text.replace(/^--$/, ""));
    const dropped = quoted || attribution || signature || /^sent from my /i.test(text);
    if (!dropped && text.length > 20) written++;
    own.push(dropped ? { ...line, text: "" } : line);
  }
  return own;
}

function opensList({ text }: Line): boolean {
  return text.endsWith(":") || (text.endsWith("-") && /\b(?:following|these)\b/i.test(text));
}

/** Undoes hard wrapping: a break is the mail program's when the next word would not have fitted, or is lower case. */
function continues(previous: Line, line: Line, width: number): boolean {
  const wrappedOptions =
    /^- [^/]{1,20} \/ /.test(line.text) && /\bthe\b/.test(previous.text) && /[a-z]$/.test(previous.text);
  if (!previous.text || opensList(previous) || (BULLET.test(line.text) && !wrappedOptions)) return false;
  if (FIELD.test(previous.text) && FIELD.test(line.text)) return false;
  const nextWord = line.text.split(" ", 1)[0] ?? "";
  if (width >= NARROWEST_WRAP && previous.text.length + nextWord.length >= width) return true;
  return previous.text.length >= NARROWEST_WRAP && /^[a-z#]/.test(nextWord);
}

export function splitSentences(text: string): Sentence[] {
  const lines = ownLines(splitLines(text));
  const width = lines.reduce((widest, line) => Math.max(widest, line.text.length), 0);
  const blocks: { start: number; end: number; listed: boolean }[] = [];
  let inList = false;
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    const block = blocks.at(-1);
    if (!line.text) {
      if (previous?.text && !opensList(previous)) inList = false;
      continue;
    }
    if (block && previous && continues(previous, line, width)) block.end = line.end;
    else {
      const bullet = BULLET.exec(line.text)?.[0] ?? "";
      blocks.push({ start: line.start + bullet.length, end: line.end, listed: inList || bullet !== "" });
    }
    inList ||= opensList(line);
  }
  return blocks.flatMap(({ start, end, listed }) => {
    const block = text.slice(start, end);
    const cuts = [0, ...Array.from(block.matchAll(SENTENCE_END), (match) => match.index + 1), block.length];
    return cuts
      .slice(1)
      .map((cut, index) => ({ raw: block.slice(cuts[index], cut).trim(), listed: listed && index === 0 }))
      .filter(({ raw }) => /[\p{L}\p{N}]/u.test(raw));
  });
}
