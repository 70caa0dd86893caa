import { FilterType, type IMagickImage, MagickFormat, MagickGeometry } from "@imagemagick/magick-wasm";
import { FILE_MS } from "../limits";
import { type Grey, inkOf } from "./ink";
import { encode } from "./magick";
import { readLines, type Word } from "./tesseract";

/** More costs time and reads no better. */
export const OCR_PIXELS = 3_000_000;
/** A screenshot's letters are too small as they are. */
const MOST_ENLARGEMENT = 2;
/** Tesseract takes no longer side. */
const LONGEST_SIDE = 30_000;
const PAPER_EDGE = /^(?:[|.:;] )+|(?: [|;])+$/g;
const SURE = 80;
const LIKELY = 50;
/** The share of characters in sure words. */
const READS_WELL = 0.3;

const size = (words: Word[]): number => words.reduce((sum, { text }) => sum + text.length, 0);
const isSure = ({ text, confidence }: Word): boolean => confidence >= SURE && /[\p{L}\d]{3}/u.test(text);
const sureSize = (lines: Word[][]): number => size(lines.flat().filter(isSure));

/** The grain of a table or a fabric is read as short, unsure words. */
function isText(line: Word[]): boolean {
  const likely = line.filter(({ text, confidence }) => confidence >= LIKELY && text.length > 3);
  return line.some(isSure) || size(likely) * 2 > size(line);
}

function resizeTo(image: IMagickImage, width: number, height: number): void {
  const geometry = new MagickGeometry(Math.ceil(width), Math.ceil(height));
  geometry.ignoreAspectRatio = true;
  image.resize(geometry, FilterType.Triangle);
}

function greyOf(image: IMagickImage): Grey {
  const { width, height } = image;
  return { width, height, values: encode(image, MagickFormat.Gray) };
}

/** The text in an image, which is changed on the way. One that reads badly is tried on its side and upside down. */
export async function recognize(image: IMagickImage): Promise<string> {
  const { width, height } = image;
  const fit = Math.sqrt(OCR_PIXELS / (width * height));
  const scale = Math.min(fit, MOST_ENLARGEMENT, LONGEST_SIDE / Math.max(width, height));
  image.grayscale();
  resizeTo(image, width * scale, height * scale);
  image.depth = 8;

  const lastStart = Date.now() + FILE_MS / 6;
  let best: Word[][] = [];
  for (const turn of [0, 90, 180, 270]) {
    if (turn > 0) image.rotate(90);
    const lines = await readLines(inkOf(greyOf(image)));
    if (sureSize(lines) > sureSize(best)) best = lines;
    const all = size(lines.flat());
    if (all === 0 || sureSize(lines) >= all * READS_WELL || Date.now() > lastStart) break;
  }
  return best
    .filter(isText)
    .map((line) =>
      line
        .map(({ text }) => text)
        .join(" ")
        .replace(PAPER_EDGE, ""),
    )
    .join("\n");
}
