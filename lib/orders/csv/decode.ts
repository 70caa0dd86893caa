import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";

/** The encodings on offer, by their names in the WHATWG Encoding Standard. */
export const ENCODINGS = {
  "utf-8": "UTF-8",
  "windows-1252": "Western European (Windows-1252)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-1257": "Baltic (Windows-1257)",
  macintosh: "Western European (Mac)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-16le": "UTF-16, little-endian",
  "utf-16be": "UTF-16, big-endian",
};

export const DEFAULT_ENCODING = "utf-8";

export const CHOOSE_ENCODING = 'Choose the file\'s encoding, or save it as "CSV UTF-8"';

/** The standard's own rule: a byte-order mark decides, and otherwise the encoding that was named. */
export function decoderFor(start: Uint8Array, encoding: string): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? encoding);
}
