const PARAGRAPHS = "p h1 h2 h3 h4 h5 h6 pre hr".split(" ");
/** Elements that start a new line. */
export const BLOCKS = new Set([
  ...PARAGRAPHS,
  ..."div blockquote ul ol li dl dt dd table caption tr address center figure figcaption".split(" "),
  ..."section article header footer main aside nav".split(" "),
]);

const MAX_QUOTE_MARKS = 20;

type Place = { quotes: number; lists: number; preformatted: boolean };

class Lines {
  readonly #done: string[] = [];
  #line = "";
  #quotes = 0;
  #afterBlank = true;
  /** A list marker, or the space between two words, that is written only if text follows. */
  marker = "";
  gap = "";

  write(text: string, place: Place): void {
    if (!text) return;
    this.#line += (this.#line ? this.gap : this.marker) + text;
    this.#quotes = place.quotes;
    this.marker = "";
    this.gap = "";
  }

  endLine(): void {
    if (this.#line.trim()) this.#push(this.#line, this.#quotes);
    else if (this.#line) this.#blank(this.#quotes);
    this.#line = "";
  }

  /** Ends the line, or leaves an empty one when it has ended already. */
  lineBreak(place: Place): void {
    if (this.#line) this.endLine();
    else this.#blank(place.quotes);
  }

  endParagraph(place: Place): void {
    this.endLine();
    this.#blank(place.quotes);
  }

  toString(): string {
    this.endLine();
    return (this.#afterBlank ? this.#done.slice(0, -1) : this.#done).join("\n");
  }

  #blank(quotes: number): void {
    if (!this.#afterBlank) this.#push("", quotes);
  }

  #push(line: string, quotes: number): void {
    this.#done.push(("> ".repeat(Math.min(quotes, MAX_QUOTE_MARKS)) + line.replaceAll("\u00A0", " ")).trimEnd());
    this.#afterBlank = line === "";
  }
}

/** Writes cleaned HTML the way plain mail is written: "> " before quoted lines, and a marker before list items. */
export function toText(root: Element): string {
  const lines = new Lines();
  writeChildren(root, { quotes: 0, lists: 0, preformatted: false }, lines);
  return lines.toString();
}

function writeChildren(parent: Element, place: Place, lines: Lines): void {
  let number = Number.parseInt(parent.getAttribute("start") ?? "", 10) || 1;
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === node.TEXT_NODE) writeText(node.nodeValue ?? "", place, lines);
    if (node.nodeType !== node.ELEMENT_NODE) continue;
    const isItem = node.nodeName === "LI";
    if (isItem) {
      lines.endLine();
      lines.marker = "  ".repeat(Math.max(place.lists - 1, 0)) + (parent.localName === "ol" ? `${number++}. ` : "- ");
    }
    writeElement(node as Element, place, lines);
    if (isItem) lines.marker = "";
  }
}

function writeElement(element: Element, place: Place, lines: Lines): void {
  const tag = element.localName;
  const boundary = (): void => {
    if (PARAGRAPHS.includes(tag) && place.lists === 0) lines.endParagraph(place);
    else if (BLOCKS.has(tag)) lines.endLine();
    else if (tag === "td" || tag === "th") lines.gap = "\t";
  };
  if (tag === "br") lines.lineBreak(place);
  boundary();
  const inside = {
    quotes: place.quotes + Number(tag === "blockquote"),
    lists: place.lists + Number(tag === "ul" || tag === "ol"),
    preformatted: place.preformatted || tag === "pre",
  };
  writeChildren(element, inside, lines);
  boundary();
}

function writeText(text: string, place: Place, lines: Lines): void {
  const pieces = place.preformatted ? text.split("\n") : text.split(/[ \t\n]+/);
  for (const [index, piece] of pieces.entries()) {
    if (index > 0 && place.preformatted) lines.lineBreak(place);
    else if (index > 0) lines.gap ||= " ";
    lines.write(piece, place);
  }
}
