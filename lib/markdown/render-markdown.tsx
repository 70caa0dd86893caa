import type { Token } from "markdown-it";
import { createElement, Fragment, type ReactNode } from "react";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { type Author, type LinkPolicy, liveAddress } from "./link-policy";
import { type MarkdownNode, parseMarkdown } from "./parse-markdown";

type CheckLink = (target: string) => string | null;

const BARE_TAGS = new Set(["p", "blockquote", "ul", "em", "strong", "s", "table", "thead", "tbody", "tr"]);
const ALIGNMENT: Record<string, string> = { "text-align:center": "text-center", "text-align:right": "text-right" };

/** Builds elements from a fixed set of tags. The only address that reaches an attribute is one the policy returned. */
export function renderMarkdown(source: Untrusted, author: Author, policy: LinkPolicy): ReactNode {
  const text = reveal(source);
  const nodes = parseMarkdown(text);
  if (!nodes) return <pre className="plain-text whitespace-pre-wrap">{text}</pre>;
  return renderNodes(nodes, (target) => liveAddress(target, author, policy));
}

function renderNodes(nodes: MarkdownNode[], check: CheckLink): ReactNode[] {
  return nodes.map((node, position) => {
    if (node.token.type === "text") return node.token.content;
    return createElement(Fragment, { key: position }, renderNode(node, check));
  });
}

function renderNode({ token, children }: MarkdownNode, check: CheckLink): ReactNode {
  const content = renderNodes(children, check);
  switch (token.type) {
    case "link_open":
      return renderLink(token, content, check);
    case "image":
      return renderImage(token);
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "code_block":
    case "fence":
      return (
        <pre>
          {token.info.trim() && <span className="code-label block">{token.info}</span>}
          <code>{token.content}</code>
        </pre>
      );
    case "reference_definition":
      return <p className="link-definition">{token.content}</p>;
    case "heading_open":
      // The page owns h1 and h2, so a message cannot pose as one of its sections.
      return createElement(`h${Math.min(6, Number(token.tag.slice(1)) + 2)}`, null, content);
    case "ordered_list_open":
      return <ol>{content}</ol>;
    case "list_item_open":
      // Keeps the number that was typed: "2041." may be an order.
      return <li value={token.info || undefined}>{content}</li>;
    case "th_open":
    case "td_open":
      return createElement(token.tag, { className: ALIGNMENT[attribute(token, "style")] }, content);
    default:
      if (token.nesting === 0) return token.content;
      return BARE_TAGS.has(token.tag) && !token.hidden ? createElement(token.tag, null, content) : content;
  }
}

/** The label stays outside the link, so what a person clicks is always the address itself. */
function renderLink(token: Token, label: ReactNode, check: CheckLink): ReactNode {
  const target = attribute(token, "href");
  const address = check(target);
  const shown = address ? (
    <a href={address} rel="noopener noreferrer nofollow">
      {address}
    </a>
  ) : (
    <span className="blocked-link">{spellOutInvisible(target)}</span>
  );
  if (token.info === "auto") return shown;
  return (
    <>
      {label} ({shown}
      {quotedTitle(token)})
    </>
  );
}

function renderImage(token: Token): ReactNode {
  const source = attribute(token, "src");
  const host = URL.parse(source.startsWith("//") ? `https:${source}` : source)?.hostname;
  return (
    <span className="blocked-image">
      {host ? `Image from ${host} blocked` : "Image blocked"}
      {token.content && `: ${token.content}`}
      {quotedTitle(token)}
    </span>
  );
}

function attribute(token: Token, name: string): string {
  return String(token.attrGet(name) ?? "");
}

function quotedTitle(token: Token): string {
  const title = attribute(token, "title");
  return title && ` “${title}”`;
}

/** A direction override would let a target read as another address. */
function spellOutInvisible(target: string): string {
  return target.replace(/[\p{Cc}\p{Cf}]/gu, encodeURIComponent);
}
