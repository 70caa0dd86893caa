import type { FileType } from "@/db/schema/attachments";

const SIGNATURES: [FileType, RegExp][] = [
  ["png", /^\x89PNG\r\n/],
  ["jpeg", /^\xFF\xD8\xFF/],
  ["gif", /^GIF8[79]a/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["tiff", /^(?:II\*\0|MM\0\*)/],
  ["bmp", /^BM.{4}\0{4}/s],
  ["avif", /^.{4}ftypavi[fs]/s],
  ["heic", /^.{4}ftyp(?:hei[cx]|mif1)/s],
  // Viewers accept a little of anything before the header, and some mailers put it there.
  ["pdf", /^[^<]*%PDF-\d/],
];

/** Text has no signature. A label can make a file count as text, which is only ever shown as text or downloaded. */
const TEXT_LABEL = /^text\/(?:plain|csv|markdown|tab-separated-values)$|\.(?:txt|csv|tsv|md|log)$/i;
const UTF_16 = /^(?:\xFF\xFE|\xFE\xFF)/;

/** `labels` are the name and the type that the sender gave. */
export function fileType(bytes: Uint8Array, ...labels: string[]): FileType {
  const start = Buffer.from(bytes.subarray(0, 1024)).toString("latin1");
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  const mayBeText = UTF_16.test(start) || !start.includes("\0");
  return mayBeText && labels.some((label) => TEXT_LABEL.test(label)) ? "text" : "other";
}

/** The raster formats that every browser draws. Nothing else is ever served inline. */
export function opensInBrowser(type: FileType): boolean {
  return type === "png" || type === "jpeg" || type === "gif" || type === "webp";
}
