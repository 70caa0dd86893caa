import Specificity from "@bramus/specificity";
import { type CssNode, generate, ident, lexer, parse } from "css-tree";

/** The winning value of each property that bears on visibility, in lower case. */
export type Styles = ReadonlyMap<string, string>;

type Declaration = { property: string; value: string; important: boolean };
type Ranked = { value: string; rank: number };

const RELEVANT =
  /^(?:--.*|display|(?:content-)?visibility|opacity|filter|mso-hide|font(?:-size)?|(?:-webkit-text-fill-)?color|background(?:-color|-image)?|position|left|right|top|bottom|margin(?:-left|-top)?|text-indent|(?:max-|min-)?(?:width|height)|overflow(?:-[xy])?|clip(?:-path)?|transform|scale|white-space)$/;
const SCREEN_WIDTH = 1024;
const INLINE_RANK = 1e9;
const IMPORTANT_RANK = 1e10;
const LENIENT = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };

/** jsdom's own getComputedStyle ignores the sheets of a parsed document, and drops properties such as mso-hide. */
export function cascade(document: Document): (element: Element) => Styles {
  const winners = new Map<Element, Map<string, Ranked>>();
  const inline = new Map<string, Declaration[]>();

  function apply(element: Element, declarations: Declaration[], specificity: number): void {
    const styles = winners.get(element) ?? new Map<string, Ranked>();
    winners.set(element, styles);
    for (const { property, value, important } of declarations) {
      const rank = specificity + (important ? IMPORTANT_RANK : 0);
      if (rank >= (styles.get(property)?.rank ?? 0)) styles.set(property, { value, rank });
    }
  }

  function applyRules(parent: CssNode): void {
    for (const node of childrenOf(parent)) {
      const prelude = "prelude" in node && node.prelude ? generate(node.prelude) : "";
      if (node.type === "Atrule" && node.block && /^(?:media|supports|layer)$/i.test(node.name)) {
        if (node.name.toLowerCase() !== "media" || matchesScreen(prelude)) applyRules(node.block);
      } else if (node.type === "Rule") {
        const declarations = declarationsOf(node.block);
        if (declarations.length === 0) continue;
        for (const [element, specificity] of select(document, prelude)) apply(element, declarations, specificity);
      }
    }
  }

  for (const sheet of document.querySelectorAll("style")) {
    if (matchesScreen(sheet.getAttribute("media") ?? "")) applyRules(parse(sheet.textContent ?? "", LENIENT));
  }

  return (element) => {
    const style = element.getAttribute("style");
    if (style) {
      const declarations =
        inline.get(style) ?? declarationsOf(parse(style, { ...LENIENT, context: "declarationList" }));
      inline.set(style, declarations);
      apply(element, declarations, INLINE_RANK);
    }
    return new Map([...(winners.get(element) ?? [])].map(([property, { value }]) => [property, value]));
  };
}

function childrenOf(node: CssNode): CssNode[] {
  return "children" in node && node.children ? node.children.toArray() : [];
}

function select(document: Document, selectors: string): [element: Element, specificity: number][] {
  try {
    return Specificity.calculate(selectors).flatMap((selector) =>
      [...document.querySelectorAll(selector.selectorString())].map((element): [Element, number] => [
        element,
        selector.a * 1e6 + selector.b * 1e3 + selector.c,
      ]),
    );
  } catch {
    // A mail program skips a rule whose selector it cannot parse, too.
    return [];
  }
}

function declarationsOf(block: CssNode): Declaration[] {
  return childrenOf(block).flatMap((node) => {
    if (node.type !== "Declaration") return [];
    const property = ident.decode(node.property).toLowerCase();
    if (!RELEVANT.test(property)) return [];
    const value = ident
      .decode(generate(node.value).replace(/\/\*.*?\*\//gs, " "))
      .trim()
      .toLowerCase();
    if (!isValid(property, value)) return [];
    return longhands(property, value).map(([name, part]) => ({
      property: name,
      value: part,
      important: Boolean(node.important),
    }));
  });
}

/** An invalid value must not override a valid one: "display: none; display: x" hides. Mail is lax about units. */
function isValid(property: string, value: string): boolean {
  if (/^(?:--|mso-)/.test(property) || value.includes("var(")) return true;
  return [value, `${value}px`].some((spelling) => !lexer.matchProperty(property, spelling).error);
}

function longhands(property: string, value: string): [property: string, value: string][] {
  const parts = value.match(/[\w-]+\((?:[^()]|\([^()]*\))*\)|[^\s,/]+/g) ?? [];
  const partOfType = (type: string): string | undefined =>
    parts.find((part) => part.startsWith("var(") || !lexer.matchProperty(type, part).error);
  if (property === "font") return [["font-size", partOfType("font-size") ?? "inherit"]];
  if (property === "background") {
    return [
      ["background-color", partOfType("background-color") ?? "transparent"],
      ["background-image", /url\(|gradient\(/.test(value) ? value : "none"],
    ];
  }
  if (property !== "margin") return [[property, value]];
  return [
    ["margin-top", parts[0] ?? "0"],
    ["margin-left", parts[3] ?? parts[1] ?? parts[0] ?? "0"],
  ];
}

/** Mail is judged as a desktop screen in light mode shows it. */
function matchesScreen(queries: string): boolean {
  return queries
    .toLowerCase()
    .split(",")
    .some((query) => {
      const widths = [...query.matchAll(/(min|max)-(?:device-)?width\s*:\s*([\d.]+)(r?em)?/g)].every(
        ([, bound, size, em]) => {
          const pixels = Number(size) * (em ? 16 : 1);
          return bound === "min" ? pixels <= SCREEN_WIDTH : pixels >= SCREEN_WIDTH;
        },
      );
      return (widths && !/\b(?:print|speech|dark|portrait)\b/.test(query)) !== /^\s*not\b/.test(query);
    });
}
