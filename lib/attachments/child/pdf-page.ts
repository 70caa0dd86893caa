import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { packageFile } from "./package-file";

export type Pdfium = WrappedPdfiumModule;
export type Page = { pdf: Pdfium; handle: number };
export type Bitmap = { width: number; height: number; rgba: Uint8Array };

const OBJECT = { text: 1, form: 5 };
const FLATTENED = 1;
const WHITE = 0xffffffff;
/** Annotations are drawn, since one can cover text. LCD smoothing is off, and bytes are in RGBA order. */
const RENDER_FLAGS = 0x01 | 0x10;

export async function loadPdfium(): Promise<Pdfium> {
  const pdf = await init({ wasmBinary: packageFile("@embedpdf/pdfium/pdfium.wasm") });
  pdf.PDFiumExt_Init();
  return pdf;
}

/** The module's memory. It moves when it grows, so it is asked for at each use. */
export function heap(pdf: Pdfium): Uint8Array {
  return (pdf.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;
}

/** Zero if the page is damaged. Filled-in fields and notes become part of the page, so that they are read with it. */
export function openPage(pdf: Pdfium, document: number, index: number): number {
  const handle = pdf.FPDF_LoadPage(document, index);
  if (!handle || pdf.FPDFPage_Flatten(handle, 0) !== FLATTENED) return handle;
  pdf.FPDF_ClosePage(handle);
  return pdf.FPDF_LoadPage(document, index);
}

/** The page as a viewer shows it, in about this many pixels whatever size it claims. */
export function render({ pdf, handle }: Page, pixels: number): Bitmap {
  const shape = pdf.FPDF_GetPageWidthF(handle) / pdf.FPDF_GetPageHeightF(handle);
  const width = Math.min(Math.ceil(Math.sqrt(pixels * shape)), 10_000);
  const height = Math.min(Math.ceil(width / shape), 10_000);
  const bitmap = pdf.FPDFBitmap_Create(width, height, 1);
  if (!bitmap) throw new Error("No memory is left for the page.");
  pdf.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  pdf.FPDF_RenderPageBitmap(bitmap, handle, 0, 0, width, height, 0, RENDER_FLAGS);
  const start = pdf.FPDFBitmap_GetBuffer(bitmap);
  const rgba = heap(pdf).slice(start, start + width * height * 4);
  pdf.FPDFBitmap_Destroy(bitmap);
  return { width, height, rgba };
}

/** From now on the page is drawn without its text. */
export function switchTextOff({ pdf, handle }: Page): void {
  const visit = (object: number): void => {
    const type = pdf.FPDFPageObj_GetType(object);
    if (type === OBJECT.text) pdf.FPDFPageObj_SetIsActive(object, false);
    const children = type === OBJECT.form ? pdf.FPDFFormObj_CountObjects(object) : 0;
    for (let index = 0; index < children; index++) visit(pdf.FPDFFormObj_GetObject(object, index));
  };
  const count = pdf.FPDFPage_CountObjects(handle);
  for (let index = 0; index < count; index++) visit(pdf.FPDFPage_GetObject(handle, index));
}
