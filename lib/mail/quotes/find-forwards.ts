import { bare, FORWARD_SUBJECT, headerBlocks, isAttribution, isQuoted } from "./header-block";

/** A mail inside a mail. `from` is as it was written, and `text` has none of the words above it. */
export type Forwarded = { from: string; subject: string; text: () => string };

const MAX_FORWARDS = 10;

/** Where the forwarded lines are marked or indented, the first unmarked line is the forwarder's again. */
function bodyAt(lines: string[], first: number): string {
  const rest = lines.slice(first);
  const opening = rest.find((line) => line.trim()) ?? "";
  const mark = isQuoted(opening) ? /^ {0,3}> ?/ : /^ {4}/;
  if (!mark.test(opening)) return rest.join("\n").trim();
  const end = rest.findIndex((line) => line.trim() && !mark.test(line));
  return rest
    .slice(0, end < 0 ? undefined : end)
    .map((line) => line.replace(mark, ""))
    .join("\n")
    .trim();
}

/** The mails that a body forwards, outermost first. A reply quotes in the same way, so a title or the subject must say so. */
export function findForwards(subject: string, text: string): Forwarded[] {
  const lines = text.split("\n");
  const announced = FORWARD_SUBJECT.test(subject);
  const original = subject.replace(FORWARD_SUBJECT, "");
  const forwards: Forwarded[] = [];
  for (const block of headerBlocks(lines)) {
    if (forwards.length === MAX_FORWARDS || !(announced || block.forwarded || forwards.length > 0)) break;
    forwards.push({ from: block.from ?? "", subject: block.subject ?? original, text: () => bodyAt(lines, block.end) });
  }
  // Outlook for Mac forwards under a reply's attribution.
  const at = announced && forwards.length === 0 ? lines.findIndex(isAttribution) : -1;
  if (at < 0) return forwards;
  const from = bare(lines[at]).replace(/^.*\d:\d\d(?:\s[AP]M)?,?\s/i, "");
  return [{ from, subject: original, text: () => bodyAt(lines, at + 1) }];
}
