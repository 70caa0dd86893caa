import { type IMagickImage, MagickFormat, MagickImage, MagickReadSettings } from "@imagemagick/magick-wasm";
import { plainOnlyLines } from "@/lib/mail/parse/plain-only-lines";
import { FILE_MS, MAX_FILE_CHARS, MAX_PDF_PAGES } from "../limits";
import type { ParsedFile } from "../parsed-file";
import { loadMagick, previewOf } from "./magick";
import { lettersOf } from "./pdf-letters";
import { type Bitmap, heap, loadPdfium, openPage, type Page, type Pdfium, render, switchTextOff } from "./pdf-page";
import { OCR_PIXELS, recognize } from "./recognize";
import { splitSeen } from "./seen-text";

const WRONG_PASSWORD = 4;
/** Enough to see whether small print leaves ink. */
const CHECK_PIXELS = 2_000_000;
/** A page with less text than this, and with something else on it, is taken for a scan under a header or a stamp. */
const SCAN_CHARS = 200;
const SCAN_INK_SHARE = 0.005;

type PageText = { seen: string; hidden: string; scanned: boolean; drawn: Bitmap };

let loaded: Promise<Pdfium> | undefined;

export async function withImage<T>(
  { width, height, rgba }: Bitmap,
  work: (image: IMagickImage) => T,
): Promise<Awaited<T>> {
  await loadMagick();
  const image = MagickImage.create(
    rgba,
    new MagickReadSettings({ format: MagickFormat.Rgba, width, height, depth: 8 }),
  );
  image.hasAlpha = false;
  try {
    return await work(image);
  } finally {
    image.dispose();
  }
}

function inkShare({ rgba }: Bitmap): number {
  let inked = 0;
  for (let green = 1; green < rgba.length; green += 4) if ((rgba[green] ?? 0) < 200) inked++;
  return inked / (rgba.length / 4);
}

/** A scanner lays its own reading over the image, invisibly. Of that, only what the image does not say is worth a flag. */
function beyondTheImage(hidden: string, recognized: string): string {
  const known = new Set(recognized.match(/\p{L}{4,}/gu));
  const isLayer = hidden.match(/\p{L}{4,}/gu)?.some((word) => known.has(word));
  return isLayer ? plainOnlyLines(hidden, recognized).join("\n") : hidden;
}

async function readPage(page: Page): Promise<PageText> {
  const drawn = render(page, CHECK_PIXELS);
  const all = lettersOf(page, drawn);
  // Some programs write fonts whose codes mean nothing. Such a page is read as a picture.
  const letters = all.filter(({ unknown }) => unknown).length * 2 > all.length ? [] : all;
  if (letters.length > 0) switchTextOff(page);
  const bare = letters.length > 0 ? render(page, CHECK_PIXELS) : drawn;
  const { seen, hidden } = splitSeen(letters, drawn, bare);
  if (seen.length >= SCAN_CHARS || inkShare(bare) <= (seen ? SCAN_INK_SHARE : 0))
    return { seen, hidden, scanned: false, drawn };

  const recognized = await withImage(render(page, OCR_PIXELS), recognize);
  return {
    seen: [seen, recognized].filter(Boolean).join("\n"),
    hidden: beyondTheImage(hidden, recognized),
    scanned: recognized !== "",
    drawn,
  };
}

async function readPages(pdf: Pdfium, document: number): Promise<ParsedFile> {
  const lastStart = Date.now() + FILE_MS / 2;
  const count = pdf.FPDF_GetPageCount(document);
  const file = { outcome: "pdf" as ParsedFile["outcome"], text: "", hidden: "" };
  let preview: Uint8Array | undefined;
  let index = 0;
  for (; index < Math.min(count, MAX_PDF_PAGES) && file.text.length <= MAX_FILE_CHARS; index++) {
    const handle = Date.now() < lastStart && openPage(pdf, document, index);
    if (!handle) break;
    const { seen, hidden, scanned, drawn } = await readPage({ pdf, handle });
    pdf.FPDF_ClosePage(handle);
    preview ??= await withImage(drawn, previewOf);
    if (seen) file.text += `${seen}\n\n`;
    // A character or two that run over the margin are left out without a flag.
    if (hidden.replace(/\s/g, "").length > 2) file.hidden += `${hidden}\n`;
    if (scanned) file.outcome = "ocr";
  }
  return index === 0 ? { outcome: "damaged" } : { ...file, cut: index < count, preview };
}

/** No form environment is set up, so no script in the file runs. */
export async function readPdf(content: Uint8Array): Promise<ParsedFile> {
  loaded ??= loadPdfium();
  const pdf = await loaded;
  const start = pdf.pdfium.wasmExports.malloc(content.length);
  heap(pdf).set(content, start);
  const document = pdf.FPDF_LoadMemDocument(start, content.length, "");
  try {
    if (!document) return { outcome: pdf.FPDF_GetLastError() === WRONG_PASSWORD ? "locked" : "damaged" };
    return await readPages(pdf, document);
  } finally {
    pdf.FPDF_CloseDocument(document);
    pdf.pdfium.wasmExports.free(start);
  }
}
