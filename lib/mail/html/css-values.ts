import { convert, utils } from "@asamuzakjp/css-color";

export type Color = [red: number, green: number, blue: number, alpha: number];

const PIXELS_PER: Record<string, number> = {
  "": 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 37.8,
  mm: 3.78,
  q: 0.945,
  rem: 16,
  vw: 10,
  vh: 8,
  vmin: 8,
  vmax: 10,
};

/** A length in pixels, or NaN, for which every comparison is false. `whole` is what 100% stands for. */
export function pixels(value: string | undefined, fontSize: number, whole: number): number {
  const plain = value?.includes("(") ? utils.cssCalc(value).replace(/^calc\((.*)\)$/, "$1") : value;
  const [, amount, unit = ""] = /^([+-]?[\d.]+(?:e[+-]?\d+)?)([a-z%]*)$/.exec(plain ?? "") ?? [];
  const relative: Record<string, number> = { em: fontSize, ex: fontSize / 2, ch: fontSize / 2, "%": whole / 100 };
  return Number(amount) * (relative[unit] ?? PIXELS_PER[unit] ?? Number.NaN);
}

export function parseColor(value: string | null | undefined): Color | null {
  // Attributes such as bgcolor take hex digits without the "#".
  const spelling = value
    ?.trim()
    .toLowerCase()
    .replace(/^[\da-f]{6}$/, "#$&");
  if (!spelling || spelling === "currentcolor" || !utils.isColor(spelling)) return null;
  const [red = 0, green = 0, blue = 0, alpha = 1] = convert.colorToRgb(spelling);
  return [red, green, blue, alpha];
}

export function paint(color: Color, over: Color, opacity = 1): Color {
  const alpha = color[3] * opacity;
  const mix = (channel: 0 | 1 | 2): number => color[channel] * alpha + over[channel] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

/** The largest difference in any channel, out of 255. */
export function distance(a: Color, b: Color): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
}
