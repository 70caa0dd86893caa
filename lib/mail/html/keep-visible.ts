import { describeInvisible, removeInvisible, singleLine } from "@/lib/mail/parse/invisible";
import { type Appearance, appearanceOf, isLegible, PAGE } from "./appearance";
import { cascade } from "./cascade";
import { commentText } from "./comment-text";
import { BLOCKS } from "./to-text";

/** Never shown, and found in so much ordinary mail that reporting them would bury real warnings. */
const MACHINERY = new Set(["style", "script", "title", "xml"]);
const MAX_LINK_CHARS = 2000;

/**
 * Splits a document into the markup that a person would see, with each link's target written after it, and the
 * text that they would not. The markup is not safe until it has been sanitized.
 */
export function keepVisible(document: Document): { html: string; hidden: string[] } {
  const stylesOf = cascade(document);
  const comments: string[] = [];
  let shown = "";
  let concealed = "";

  function children(parent: Node, look: Appearance): string {
    let html = "";
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === node.ELEMENT_NODE) html += element(node as Element, look);
      else if (node.nodeType === node.TEXT_NODE) html += text(node.nodeValue ?? "", look);
      else if (node.nodeType === node.COMMENT_NODE) comments.push(commentText(node.nodeValue ?? ""));
    }
    return html;
  }

  function text(value: string, look: Appearance): string {
    if (!isLegible(look)) {
      concealed += value.replaceAll("\n", " ");
      return look.removed || value.trim() ? "" : " ";
    }
    shown += value;
    if (value.trim()) concealed += "\n";
    const html = escapeHtml(removeInvisible(value));
    return look.keepsLines ? html.replaceAll("\n", "<br>") : html;
  }

  function element(node: Element, outside: Appearance): string {
    const tag = node.localName;
    if (MACHINERY.has(tag)) return "";
    const look = appearanceOf(node, stylesOf(node), outside);
    if (tag === "img") return text(emojiOf(node), look);
    if (BLOCKS.has(tag) || tag === "br" || tag === "td") concealed += " ";
    const inner = children(tag === "template" ? ((node as HTMLTemplateElement).content ?? node) : node, look);
    if (look.removed) return "";
    if (tag === "a") return inner + text(linkTarget(node, inner), inner.trim() ? PAGE : look);
    // Outlook writes every line as a paragraph without margins.
    const name = tag === "p" && /^(?:x_)*Mso/.test(node.className) ? "div" : tag;
    return wrap(node, name, inner);
  }

  const html = children(document, PAGE);
  const passages = [...concealed.split("\n"), ...comments];
  const hidden = passages.map((passage) => singleLine(passage, Infinity)).filter((line) => /[\p{L}\p{N}]/u.test(line));
  return { html, hidden: [...hidden, ...describeInvisible([shown, ...passages].join("\n"))] };
}

/** Elements that the sanitizer would drop with their text, or whose text a parser would read differently. */
const UNWRAPPED = /^(?:html|head|body|frameset|textarea|xmp|plaintext|listing|select|option|math)$|[^a-z\d]/;

function wrap(node: Element, name: string, inner: string): string {
  if (UNWRAPPED.test(name) || node.namespaceURI !== node.ownerDocument.documentElement.namespaceURI) return inner;
  if (name === "br") return "<br>";
  const attributes = node.getAttributeNames().filter((attribute) => /^(?:colspan|rowspan|start|dir)$/.test(attribute));
  const written = attributes.map((attribute) => ` ${attribute}="${escapeHtml(node.getAttribute(attribute) ?? "")}"`);
  return `<${name}${written.join("")}>${inner}</${name}>`;
}

function linkTarget(link: Element, shownHtml: string): string {
  const target = singleLine(link.getAttribute("href") ?? "", MAX_LINK_CHARS);
  const bare = (address: string): string => address.trim().replace(/^(?:https?:\/\/|mailto:|tel:)|\/$/gi, "");
  const label = shownHtml.replace(/<[^>]*>/g, "");
  const labelWasHidden = !label.trim() && Boolean(link.textContent?.trim());
  if (!target || target.startsWith("#") || labelWasHidden || bare(label) === bare(escapeHtml(target))) return "";
  return ` (${target})`;
}

/** Some mail programs send an emoji as an image. Any other `alt` is text that the sender expects nobody to see. */
function emojiOf(image: Element): string {
  const alt = image.getAttribute("alt") ?? "";
  return /^\p{Extended_Pictographic}[^\p{L}\p{N}]{0,10}$/u.test(alt) ? alt : "";
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
