import markdownIt, { type Token } from "markdown-it";

export type MarkdownNode = { token: Token; children: MarkdownNode[] };

const MAX_LENGTH = 100_000;
const MAX_DEPTH = 20;
/** Empty cells added to short table rows: a wide header over many of them is quadratic. */
const MAX_PADDED_CELLS = 1000;
/** Every use of a reference repeats its target, so the output can outgrow the source. */
const MAX_TARGET_CHARACTERS = 2 * MAX_LENGTH;

const parser = markdownIt({ html: false, linkify: true, maxNesting: MAX_DEPTH });
parser.linkify.set({ fuzzyEmail: false });
parser.disable("strip_references");
// Every target reaches the link policy as it was written, and the policy alone judges it.
parser.validateLink = () => true;
parser.normalizeLink = (target) => target;
parser.normalizeLinkText = (target) => target;

/** Null when the source is past a bound, or when markdown would drop some of its text. */
export function parseMarkdown(source: string): MarkdownNode[] | null {
  if (source.length > MAX_LENGTH) return null;
  const lines = source.split(/\r\n?|\n/);
  const tokens = parser
    .parse(source, { tableCellBudget: MAX_PADDED_CELLS })
    .flatMap((token) => (token.type === "inline" ? (token.children ?? []) : token));

  const root: MarkdownNode[] = [];
  const open: MarkdownNode[] = [];
  let targetCharacters = 0;
  for (const token of tokens) {
    if (token.nesting === -1) {
      const closed = open.pop();
      if (closed?.token.type === "tr_open" && isCutShort(closed, open, lines)) return null;
      continue;
    }
    if (token.type === "reference_definition") token.content = sourceOf(token, lines);
    const node: MarkdownNode = { token, children: [] };
    (open.at(-1)?.children ?? root).push(node);
    if (token.nesting === 1) open.push(node);
    for (const [, value] of token.attrs ?? []) targetCharacters += String(value).length;
    // At its nesting limit markdown-it skips the rest of the block without saying so.
    if (open.length >= MAX_DEPTH || targetCharacters > MAX_TARGET_CHARACTERS) return null;
  }
  return root;
}

function sourceOf(token: Token, lines: string[]): string {
  return token.map ? lines.slice(...token.map).join("\n") : "";
}

/** A table discards the cells of a row that is wider than its header. */
function isCutShort(row: MarkdownNode, ancestors: MarkdownNode[], lines: string[]): boolean {
  if (row.children[0]?.token.type === "th_open") return false;
  const quotes = ancestors.filter(({ token }) => token.type === "blockquote_open").length;
  const cells = sourceOf(row.token, lines)
    .replace(new RegExp(`^(?:\\s*>){${quotes}}\\s*\\|`), "")
    .split(/(?<!\\)\|/);
  return cells.slice(row.children.length).some((cell) => cell.trim() !== "");
}
