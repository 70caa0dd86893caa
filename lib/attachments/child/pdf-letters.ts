import { MAX_FILE_CHARS } from "../limits";
import { type Bitmap, heap, type Page } from "./pdf-page";

export type Letter = {
  text: string;
  /** Its font does not say which character it is. */
  unknown: boolean;
  /** In the bitmap's pixels. */
  box: { left: number; top: number; right: number; bottom: number };
  /** The page itself says that it is not drawn, or draws it too small to read. */
  suppressed: boolean;
  /** Null unless it is drawn with a fill alone. */
  fill: number[] | null;
};

const MODE = { fill: 0, invisible: 3, clip: 7 };
/** In points, as is the rule for mail in pixels. */
const SMALLEST_FONT = 3;
const FAINTEST_ALPHA = 25;

/** Every character of the page's text, in PDFium's reading order, with the spaces and line breaks that it infers. */
export function lettersOf({ pdf, handle }: Page, { width, height }: Bitmap): Letter[] {
  const text = pdf.FPDFText_LoadPage(handle);
  const out = pdf.pdfium.wasmExports.malloc(32);
  const doubles = (count: number): number[] => [...new Float64Array(heap(pdf).buffer, out, count)];
  const floats = (count: number): number[] => [...new Float32Array(heap(pdf).buffer, out, count)];
  const integers = (count: number): number[] => [...new Int32Array(heap(pdf).buffer, out, count)];
  const toPixels = (x: number, y: number): number[] => {
    pdf.FPDF_PageToDevice(handle, 0, 0, width, height, 0, x, y, out, out + 4);
    return integers(2);
  };

  const letterAt = (index: number): Letter => {
    pdf.FPDFText_GetCharBox(text, index, out, out + 8, out + 16, out + 24);
    const [left = 0, right = 0, bottom = 0, top = 0] = doubles(4);
    const [[x1 = 0, y1 = 0], [x2 = 0, y2 = 0]] = [toPixels(left, top), toPixels(right, bottom)];
    pdf.FPDFText_GetMatrix(text, index, out);
    const [a = 0, b = 0, c = 0, d = 0] = floats(4);
    const fontSize = Math.abs(pdf.FPDFText_GetFontSize(text, index)) * Math.sqrt(Math.abs(a * d - b * c));
    const mode = pdf.FPDFTextObj_GetTextRenderMode(pdf.FPDFText_GetTextObject(text, index));
    const filled = mode === MODE.fill && pdf.FPDFText_GetFillColor(text, index, out, out + 4, out + 8, out + 12);
    const fill = filled ? integers(4) : null;
    // A font that the file draws itself has a scale of its own, so the letter's box has a say too.
    const tiny = fontSize < SMALLEST_FONT && Math.min(right - left, top - bottom) < SMALLEST_FONT / 2;
    const code = pdf.FPDFText_GetUnicode(text, index);
    return {
      text: pdf.FPDFText_IsHyphen(text, index) === 1 ? "-\n" : String.fromCodePoint(code >>> 0 > 0x10ffff ? 0 : code),
      unknown: pdf.FPDFText_HasUnicodeMapError(text, index) === 1,
      box: { left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) },
      suppressed: tiny || mode === MODE.invisible || mode === MODE.clip || (fill?.[3] ?? 255) < FAINTEST_ALPHA,
      fill,
    };
  };

  const length = Math.min(pdf.FPDFText_CountChars(text), MAX_FILE_CHARS + 1);
  const letters = Array.from({ length }, (_, index) => letterAt(index));
  pdf.pdfium.wasmExports.free(out);
  pdf.FPDFText_ClosePage(text);
  return letters;
}
