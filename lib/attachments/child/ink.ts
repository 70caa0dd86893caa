export type Grey = { width: number; height: number; values: Uint8Array };

/** A mark narrower than this is a stroke. Anything wider is paper, shadow or table. */
const WIDEST_STROKE = 32;
const TILE = 48;
/** A tile is judged with this much around it, which is more than a large letter. */
const MARGIN = 64;
/** Out of 255. Less is too faint for a person to notice. */
const FAINTEST = 16;
/** Light writing is looked for only on paper darker than this. */
const DARK_PAPER = 140;
/** How many times stronger than the surface's own grain a stroke must be. */
const OVER_GRAIN = 5;

/** How much darker each pixel is than it would be with the dark strokes painted over: a "black top-hat". */
function darkStrokes(values: Uint8Array, width: number): Uint8Array {
  const paper = values.slice();
  const steps = Array.from({ length: Math.log2(WIDEST_STROKE) }, (_, power) => [2 ** power, 2 ** power * width]).flat();
  for (const step of steps)
    for (let at = 0; at < paper.length - step; at++) paper[at] = Math.max(paper[at] ?? 0, paper[at + step] ?? 0);
  for (const step of steps)
    for (let at = paper.length - 1; at >= step; at--) paper[at] = Math.min(paper[at] ?? 0, paper[at - step] ?? 0);
  for (let at = 0; at < paper.length; at++) paper[at] = (paper[at] ?? 0) - (values[at] ?? 0);
  return paper;
}

/** The mean and the median of the values around a tile. */
function around({ width, height, values }: Grey, left: number, top: number): { mean: number; median: number } {
  const sample: number[] = [];
  for (let y = Math.max(top - MARGIN, 0); y < Math.min(top + TILE + MARGIN, height); y += 7)
    for (let x = Math.max(left - MARGIN, 0); x < Math.min(left + TILE + MARGIN, width); x += 7)
      sample.push(values[y * width + x] ?? 0);
  const mean = sample.reduce((sum, value) => sum + value) / sample.length;
  return { mean, median: Uint8Array.from(sample).sort()[sample.length >> 1] ?? 0 };
}

/**
 * An image of the strokes alone, dark on white. That takes out shadows and dark mode, and most of the textures that
 * Tesseract would spend a minute on.
 */
export function inkOf({ width, height, values }: Grey): Grey {
  const negative = values.map((value) => 255 - value);
  const dark = { width, height, values: darkStrokes(values, width) };
  const light = { width, height, values: darkStrokes(negative, width) };
  const ink = new Uint8Array(values.length).fill(255);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      // Writing covers less than the gaps in it do.
      const [ofDark, ofLight] = [around(dark, left, top), around(light, left, top)];
      const isLight =
        ofLight.mean < ofDark.mean * 0.8 && around({ width, height, values }, left, top).median < DARK_PAPER;
      const [strokes, shades, { median: grain }] = isLight ? [light, negative, ofLight] : [dark, values, ofDark];
      const least = Math.max(FAINTEST, OVER_GRAIN * grain);
      for (let y = top; y < Math.min(top + TILE, height); y++) {
        for (let at = y * width + left; at < y * width + Math.min(left + TILE, width); at++) {
          const depth = strokes.values[at] ?? 0;
          if (depth >= least) ink[at] = 255 - (255 * depth) / Math.max((shades[at] ?? 0) + depth, 128);
        }
      }
    }
  }
  return { width, height, values: ink };
}
