import createDOMPurify, { type Config } from "dompurify";
import { JSDOM, VirtualConsole } from "jsdom";
import { defaultTreeAdapter, parse } from "parse5";
import {
  MAX_CLEAN_HTML_CHARS,
  MAX_HIDDEN_TEXT_CHARS,
  MAX_HTML_DEPTH,
  MAX_HTML_ELEMENTS,
  MAX_TEXT_CHARS,
} from "@/lib/mail/limits";
import { keepVisible } from "./keep-visible";
import { BLOCKS, toText } from "./to-text";

export type HtmlReading = {
  text: string;
  hidden: string[];
  html: string | null;
  incomplete: boolean;
  /** It holds no text at all, shown or not. */
  blank: boolean;
};

const INLINE = "b strong i em u s strike del ins sub sup code small mark span br td th thead tbody tfoot".split(" ");

/** Structure only: no allowed element or attribute can hold an address or a style. */
const STRUCTURE = {
  ALLOWED_TAGS: [...BLOCKS, ...INLINE],
  ALLOWED_ATTR: ["colspan", "rowspan", "start", "dir"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM: true,
} satisfies Config;

// A console with no listener keeps jsdom from printing parts of a mail into the server's log.
const { window } = new JSDOM("", { virtualConsole: new VirtualConsole() });
const purifier = createDOMPurify(window);

/** `text` is written from the cleaned HTML, so staff and the model read the same words. Throws past a limit. */
export function readHtml(source: string): HtmlReading {
  assertWithinLimits(source);
  const document = new window.DOMParser().parseFromString(source, "text/html");
  const wordless = !document.documentElement.textContent?.trim();
  const visible = keepVisible(document);
  const clean = purifier.sanitize(visible.html, STRUCTURE) as HTMLElement;
  const text = toText(clean);
  const html = clean.innerHTML;
  const incomplete = text.length > MAX_TEXT_CHARS;
  return {
    text: text.slice(0, MAX_TEXT_CHARS),
    hidden: visible.hidden
      .join("\n")
      .slice(0, MAX_HIDDEN_TEXT_CHARS + 1)
      .split("\n")
      .filter(Boolean),
    html: incomplete || !text || html.length > MAX_CLEAN_HTML_CHARS ? null : html,
    incomplete,
    blank: wordless && !text && visible.hidden.length === 0,
  };
}

/** Stops in milliseconds what would take jsdom seconds. Cutting the source short instead could cut off a rule that hides text. */
function assertWithinLimits(source: string): void {
  let depth = 0;
  let elements = 0;
  parse(source, {
    scriptingEnabled: false,
    treeAdapter: {
      ...defaultTreeAdapter,
      onItemPush(): void {
        if (++depth > MAX_HTML_DEPTH || ++elements > MAX_HTML_ELEMENTS)
          throw new RangeError("The HTML is too complex.");
      },
      onItemPop(): void {
        depth--;
      },
    },
  });
}
