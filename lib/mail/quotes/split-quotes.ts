import { bare, headerBlocks, isAttribution, isQuoted } from "./header-block";

/** Offsets into the text. Together the parts cover all of it. */
export type Part = { start: number; end: number; quoted: boolean };

/** A mail of thousands of alternating lines would otherwise become thousands of controls. */
const MAX_PARTS = 200;

/** Where the "On Monday, Ada wrote:" above a quote begins. It may be wrapped over two lines. */
function attributionAbove(lines: string[], quote: number): number {
  let at = quote - 1;
  while (at > quote - 4 && lines[at]?.trim() === "") at--;
  if (!isAttribution(lines[at])) return quote;
  const opens = (line?: string): boolean => /^(?:On|Am|Le|El|Em|Il|Op|Den) .*\d/.test(bare(line));
  return !opens(lines[at]) && opens(lines[at - 1]) ? at - 1 : at;
}

/** Outlook and others repeat the history with no marks, under a header block or an attribution. */
function historyStart(lines: string[]): number {
  const block = [...headerBlocks(lines)].find(({ end, forwarded }) => !forwarded && !isQuoted(lines[end - 1]));
  const attribution = lines.findIndex(
    (line, at) =>
      !isQuoted(line) && /\d:\d\d/.test(line) && isAttribution(line) && !lines.slice(at + 1, at + 6).some(isQuoted),
  );
  const start = Math.min(block?.start ?? lines.length, attribution < 0 ? lines.length : attribution);
  // Below a header block, marked lines mean that the unmarked ones between them are answers.
  const first = lines.slice(block?.start === start ? block.end : lines.length).find((line) => line.trim());
  return isQuoted(first) ? lines.length : start;
}

/** Finds the quoted history. What is written between quoted lines is never part of it. */
export function splitQuotes(text: string): Part[] {
  const lines = text.split("\n");
  const history = historyStart(lines);
  const quoted = lines.map((line, at) => at >= history || isQuoted(line));
  for (const [at, line] of lines.entries()) {
    if (isQuoted(line) && !isQuoted(lines[at - 1])) quoted.fill(true, attributionAbove(lines, at), at);
  }

  const parts: Part[] = [];
  let offset = 0;
  for (const [at, line] of lines.entries()) {
    const last = parts.at(-1);
    const end = Math.min(offset + line.length + 1, text.length);
    if (last && (last.quoted === quoted[at] || !line.trim())) last.end = end;
    else parts.push({ start: offset, end, quoted: quoted[at] === true });
    offset = end;
  }
  // A mail that is all quote, such as a bare forward, has nothing else to show.
  const folds = parts.length <= MAX_PARTS && parts.some((part) => !part.quoted);
  return folds ? parts : [{ start: 0, end: text.length, quoted: false }];
}
