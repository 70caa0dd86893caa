import { withParser } from "@/lib/mail/html/parser-pool";
import type { Program } from "@/lib/mail/html/parser-process";
import { decoderFor } from "@/lib/orders/csv/decode";
import { logError } from "@/lib/runtime/log-error";
import { FILE_MS, MAIL_MS, MAX_FILE_CHARS, MAX_READERS, READER_MEMORY_MB } from "./limits";
import { type FileJob, type ParsedFile, parsedFile } from "./parsed-file";

export const FILE_PARSER: Program = {
  entry: "file-child.mjs",
  jobMs: FILE_MS,
  memoryMb: READER_MEMORY_MB,
  cpuSeconds: (2 * (MAIL_MS + FILE_MS)) / 1000,
};

export type Parse = (file: FileJob) => Promise<ParsedFile>;

function readText(content: Uint8Array): ParsedFile {
  // No character takes more than four bytes, so this is enough to pass the limit.
  const start = content.subarray(0, 4 * (MAX_FILE_CHARS + 2));
  return { outcome: "text_file", text: decoderFor(start, "utf-8").decode(start) };
}

/**
 * Lends a confined process for one mail's files. It starts with the first file that needs it and ends with `work`, so
 * a file that takes it over never sees another mail's. The pool is not the mail parsers', which OCR would hold up.
 */
export function withFileParser<T>(work: (parse: Parse) => Promise<T>): Promise<T> {
  return withParser({ name: "files", size: MAX_READERS, program: FILE_PARSER }, async (parser) => {
    const parse: Parse = async ({ type, content }) => {
      if (type === "text") return readText(content);
      const answer = await parser.run({ type, content }).catch((error: unknown) => logError("file parser", error));
      return parsedFile.safeParse(answer).data ?? { outcome: "failed" };
    };
    try {
      return await work(parse);
    } finally {
      parser.stop();
    }
  });
}
