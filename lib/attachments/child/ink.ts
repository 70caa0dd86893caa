export type Grey = { width: number; height: number; values: Uint8Array };

/** `grain` is the least difference from `shade` that counts as writing. */
type Paper = { shade: number; grain: number };

const TILE = 48;
/** A tile is judged with this much around it: more than a large letter, and less than a shadow. */
const MARGIN = 64;
/** Out of 255. Less is too faint for a person to notice. */
const FAINTEST = 16;
/** From the lower quartile of a noise's deviations to about three standard deviations. */
const QUARTILE_TO_GRAIN = 10;

const quantile = (values: number[], share: number): number =>
  Uint8Array.from(values).sort()[Math.floor(values.length * share)] ?? 0;

/** Writing covers under half of the area, so the median is the paper. Wood or cloth has no even part, and gets a high grain. */
function paperAt({ width, height, values }: Grey, left: number, top: number): Paper {
  const tile: number[] = [];
  for (let y = Math.max(top - MARGIN, 0); y < Math.min(top + TILE + MARGIN, height); y += 7)
    for (let x = Math.max(left - MARGIN, 0); x < Math.min(left + TILE + MARGIN, width); x += 7)
      tile.push(values[y * width + x] ?? 0);
  const shade = quantile(tile, 1 / 2);
  const deviations = tile.map((value) => Math.abs(value - shade));
  return { shade, grain: Math.max(FAINTEST, QUARTILE_TO_GRAIN * quantile(deviations, 1 / 4)) };
}

/**
 * An image in which whatever stands out from its paper is dark on white. That takes out shadows and dark mode, and
 * the textures that Tesseract would spend minutes on.
 */
export function inkOf(grey: Grey): Grey {
  const { width, height, values } = grey;
  const ink = new Uint8Array(values.length).fill(255);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const { shade, grain } = paperAt(grey, left, top);
      for (let y = top; y < Math.min(top + TILE, height); y++) {
        for (let at = y * width + left; at < y * width + Math.min(left + TILE, width); at++) {
          const contrast = (values[at] ?? 0) - shade;
          const most = Math.max(contrast < 0 ? shade : 255 - shade, 128);
          if (Math.abs(contrast) >= grain) ink[at] = 255 - (255 * Math.abs(contrast)) / most;
        }
      }
    }
  }
  return { width, height, values: ink };
}
