import type { Grey } from "./ink";

/** In radians: about 14 degrees either way. */
const STEEPEST = 0.25;
const STEP = 0.005;
const MOST_DOTS = 50_000;
/** Longer than a word whose letters have blurred together. */
const SHORTEST_RULE = 300;

/**
 * How far the lines of writing slope down to the right: the slope along which ink piles up in the fewest rows.
 * Tesseract can find this itself, but takes half a minute over a photo of a wooden table.
 */
export function slantOf({ width, height, values }: Grey): number {
  const inked: number[] = [];
  for (let at = 0; at < values.length; at++) if ((values[at] ?? 255) < 220) inked.push(at);
  const every = Math.ceil(inked.length / MOST_DOTS);
  const dots = inked.filter((_, index) => index % every === 0);

  const sharpness = (slope: number): number => {
    const rows = new Float64Array(height + 2 * width);
    for (const at of dots) {
      const row = Math.round(Math.floor(at / width) - slope * (at % width)) + width;
      rows[row] = (rows[row] ?? 0) + 1;
    }
    return rows.reduce((sum, count) => sum + count ** 2, 0);
  };
  let best = { slope: 0, score: sharpness(0) };
  for (let slope = -STEEPEST; slope <= STEEPEST; slope += STEP) {
    const score = sharpness(slope);
    if (score > best.score) best = { slope, score };
  }
  return Math.atan(best.slope);
}

/** Whitens ruled lines. Tesseract drops a line of text that one of them touches, and on a receipt that is the total. */
export function eraseRules({ width, height, values }: Grey, slant: number): void {
  const slope = Math.tan(slant);
  const offsets = Array.from({ length: width }, (_, x) => Math.round(slope * x) * width + x);
  const rise = Math.ceil(Math.abs(slope) * width);
  for (let row = -rise; row < height + rise; row++) {
    let start = 0;
    for (let x = 0; x <= width; x++) {
      if (x < width && (values[row * width + (offsets[x] ?? 0)] ?? 255) < 255) continue;
      if (x - start >= SHORTEST_RULE) for (const offset of offsets.slice(start, x)) values[row * width + offset] = 255;
      start = x + 1;
    }
  }
}
