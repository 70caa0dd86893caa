// Attachments for tests and measurements, made in code.
import { constants, crc32, deflateRawSync, deflateSync } from "node:zlib";
import { MagickFormat } from "@imagemagick/magick-wasm";
import { PDFDocument, PDFName } from "pdf-lib";
import { encode } from "@/lib/attachments/child/magick";
import { heap, loadPdfium, render } from "@/lib/attachments/child/pdf-page";
import { withImage } from "@/lib/attachments/child/read-pdf";
import { simplePdf } from "@/lib/attachments/simple-pdf";

export const RECEIPT = ["Harbour Shop", "Order #1001", "1 x Linen Apron 38.00", "Total $381.00"];

/** EXIF as Android phones write it: little-endian, and saying "turn a quarter to the right". */
const EXIF_TURN_RIGHT = Buffer.from("ffe1002245786966000049492a0008000000010012010300010000000600000000000000", "hex");

/** Marks a JPEG that lies on its left side. */
export function withExifTurn(jpeg: Uint8Array): Buffer {
  return Buffer.concat([jpeg.subarray(0, 2), EXIF_TURN_RIGHT, jpeg.subarray(2)]);
}

/** A JPEG of the lines, of about this many pixels. */
export async function picture(lines: string[], pixels: number, degrees = 0): Promise<Uint8Array> {
  const [pdf, content] = [await loadPdfium(), simplePdf(lines)];
  const start = pdf.pdfium.wasmExports.malloc(content.length);
  heap(pdf).set(content, start);
  const handle = pdf.FPDF_LoadPage(pdf.FPDF_LoadMemDocument(start, content.length, ""), 0);
  return withImage(render({ pdf, handle }, pixels), (image) => {
    image.rotate(degrees);
    return encode(image, MagickFormat.Jpeg);
  });
}

export function blankImage(width: number, height: number, format: MagickFormat = MagickFormat.Png) {
  const rgba = Buffer.alloc(width * height * 4, Uint8Array.of(0, 128, 128, 255));
  return withImage({ width, height, rgba }, (image) => encode(image, format));
}

/** A PNG whose header claims a square of this side. */
export async function pixelBomb(side: number): Promise<Buffer> {
  const png = Buffer.from(await blankImage(8, 8));
  png.writeUInt32BE(side, 16);
  png.writeUInt32BE(side, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

/** Pages that each hold one JPEG, under a scanner's invisible text. */
export async function scan(jpeg: Uint8Array, { pages = 1, layer = [] as string[] } = {}): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  const image = await document.embedJpg(Uint8Array.from(jpeg));
  const { width, height } = image.scaleToFit(600, 800);
  for (let count = 0; count < pages; count++) {
    const page = document.addPage([width, height]);
    page.drawImage(image, { width, height });
    page.drawText(layer.join("\n"), { x: 20, y: height - 30, size: 12, opacity: 0 });
  }
  return document.save();
}

/** A few kilobytes whose one page inflates to this many megabytes of drawing. */
export async function pdfBomb(megabytes: number): Promise<Uint8Array> {
  const block = deflateRawSync(Buffer.alloc(2 ** 20, "0 0 9 9 re f    "), { finishFlush: constants.Z_FULL_FLUSH });
  const once = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(megabytes).fill(block)]);
  const document = await PDFDocument.create();
  const stream = document.context.stream(deflateSync(once), { Filter: ["FlateDecode", "FlateDecode"] });
  document.addPage().node.set(PDFName.of("Contents"), document.context.register(stream));
  return document.save();
}

/** Pages of about 1,800 characters. */
export async function longPdf(pages: number): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  const text = Array(30).fill("Rinse the parts in warm water and leave them out to dry well.").join("\n");
  for (let count = 0; count < pages; count++) document.addPage().drawText(text, { x: 50, y: 780, size: 11 });
  return document.save();
}
