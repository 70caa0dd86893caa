import type { Styles } from "./cascade";
import { type Color, distance, paint, parseColor, pixels } from "./css-values";

/** How text inside an element is drawn. Only `removed` is final: a child can undo the rest, as layouts often do. */
export type Appearance = {
  removed: boolean;
  invisible: boolean;
  opacity: number;
  fontSize: number;
  color: Color;
  /** Null over an image, whose colours are unknown. */
  background: Color | null;
  keepsLines: boolean;
  variables: Styles;
};

type Style = (property: string) => string;

export const PAGE: Appearance = {
  removed: false,
  invisible: false,
  opacity: 1,
  fontSize: 16,
  color: [0, 0, 0, 1],
  background: [255, 255, 255, 1],
  keepsLines: false,
  variables: new Map(),
};

const LINK_COLOR: Color = [0, 0, 238, 1];
const MIN_FONT_PX = 4;
const MIN_OPACITY = 0.1;
const MIN_COLOR_DISTANCE = 20;
const OFF_SCREEN_PX = 500;
const SCREEN_PX = 1000;
const NOT_SHOWN = /^(?:template|noscript|noembed|noframes|iframe|object|video|audio|canvas|svg|datalist|rp)$/;

export function isLegible(look: Appearance): boolean {
  const { color, background, opacity } = look;
  if (look.removed || look.invisible || look.fontSize < MIN_FONT_PX || color[3] * opacity < MIN_OPACITY) return false;
  return !background || distance(paint(color, background, opacity), background) >= MIN_COLOR_DISTANCE;
}

export function appearanceOf(element: Element, styles: Styles, parent: Appearance): Appearance {
  if (parent.removed) return parent;
  const declared = [...styles].filter(([property]) => property.startsWith("--"));
  const variables = declared.length > 0 ? new Map([...parent.variables, ...declared]) : parent.variables;
  const style: Style = (property) => substitute(styles.get(property) ?? "", variables);

  const fontSize = fontSizeOf(element, style, parent.fontSize);
  const color = colorOf(element, style) ?? parent.color;
  const opacities = [style("opacity"), /opacity\(([^)]*)\)/.exec(style("filter"))?.[1]];
  return {
    removed: isUndisplayed(element, style) || isOffScreen(style, fontSize) || isClipped(style, fontSize),
    invisible: /hidden|collapse/.test(style("visibility")) || (parent.invisible && style("visibility") !== "visible"),
    opacity: opacities
      .map((value) => pixels(value, 0, 1))
      .reduce((all, one) => (one < 1 ? all * Math.max(one, 0) : all), parent.opacity),
    fontSize,
    color,
    background: backgroundOf(element, style, color, parent.background),
    keepsLines: style("white-space") ? /^(?:pre|break-spaces)/.test(style("white-space")) : parent.keepsLines,
    variables,
  };
}

/** A few rounds follow variables defined by other variables, and end a cycle. */
function substitute(value: string, variables: Styles, rounds = 4): string {
  if (rounds === 0 || !value.includes("var(")) return value;
  const next = value.replace(
    /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/,
    (_, name: string, fallback = "") => variables.get(name) ?? fallback.trim(),
  );
  return substitute(next, variables, rounds - 1);
}

function isUndisplayed(element: Element, style: Style): boolean {
  return (
    NOT_SHOWN.test(element.localName) ||
    element.hasAttribute("hidden") ||
    (element.localName === "dialog" && !element.hasAttribute("open")) ||
    style("display") === "none" ||
    style("content-visibility") === "hidden" ||
    style("mso-hide") === "all"
  );
}

function isOffScreen(style: Style, fontSize: number): boolean {
  const length = (value: string): number => pixels(value, fontSize, SCREEN_PX);
  const offsets = /absolute|fixed|relative/.test(style("position"))
    ? ["left", "right", "top", "bottom"].map(style)
    : [];
  const moves = /translate\w*\(([^)]*)\)/.exec(style("transform"))?.[1]?.split(/\s*,\s*/) ?? [];
  return (
    ["text-indent", "margin-left", "margin-top"].some((property) => length(style(property)) <= -OFF_SCREEN_PX) ||
    [...offsets, ...moves].map(length).some((offset) => offset < -OFF_SCREEN_PX || offset > 2 * SCREEN_PX)
  );
}

function isClipped(style: Style, fontSize: number): boolean {
  const isTiny = (value: string): boolean => pixels(value, fontSize, SCREEN_PX) <= 2;
  const isFlat = (side: string): boolean =>
    (isTiny(style(side)) || isTiny(style(`max-${side}`))) && (!style(`min-${side}`) || isTiny(style(`min-${side}`)));
  const clips = ["overflow", "overflow-x", "overflow-y"].some((property) =>
    /hidden|clip|auto|scroll/.test(style(property)),
  );
  const scales = /scale[xy]?\(([^)]*)\)/.exec(style("transform"))?.[1] ?? style("scale");
  return (
    (clips && (isFlat("width") || isFlat("height"))) ||
    Boolean(
      /^rect\((.*)\)/
        .exec(style("clip"))?.[1]
        ?.trim()
        .split(/[\s,]+/)
        .every(isTiny),
    ) ||
    /^(?:inset\(\s*(?:[5-9]\d|100)%|circle\(\s*0(?:px|%)?[\s)])/.test(style("clip-path")) ||
    scales.split(/[\s,]+/).some((scale) => Math.abs(pixels(scale, 0, 1)) * fontSize < MIN_FONT_PX)
  );
}

function fontSizeOf(element: Element, style: Style, inherited: number): number {
  const value = style("font-size");
  const size = pixels(value, inherited, inherited);
  if (!Number.isNaN(size)) return size;
  if (value === "smaller") return inherited / 1.2;
  const isNamed = /^(?:(?:x+-)?(?:small|large)|medium|initial)$/.test(value);
  return isNamed || (element.localName === "font" && element.hasAttribute("size")) ? PAGE.fontSize : inherited;
}

function colorOf(element: Element, style: Style): Color | null {
  const declared = parseColor(style("-webkit-text-fill-color")) ?? parseColor(style("color"));
  if (declared || style("color") === "inherit") return declared;
  if (style("color") === "windowtext" || style("color") === "initial") return PAGE.color;
  if (element.localName === "a" && element.hasAttribute("href")) return LINK_COLOR;
  if (element.localName === "font") return parseColor(element.getAttribute("color"));
  return element.localName === "body" ? parseColor(element.getAttribute("text")) : null;
}

function backgroundOf(element: Element, style: Style, color: Color, behind: Color | null): Color | null {
  const legacy = (name: string): string | null =>
    /^(?:body|table|tbody|tr|td|th)$/.test(element.localName) ? element.getAttribute(name) : null;
  if (/url\(|gradient\(/.test(style("background-image")) || legacy("background")) return null;
  const own =
    style("background-color") === "currentcolor" ? color : parseColor(style("background-color") || legacy("bgcolor"));
  if (!own) return behind;
  if (own[3] === 1) return own;
  return behind && paint(own, behind);
}
