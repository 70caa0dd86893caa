import { MAX_FILE_CHARS } from "../limits";
import type { FileJob, ParsedFile } from "../parsed-file";
import { readImage } from "./read-image";
import { readPdf } from "./read-pdf";

async function parse({ type, content }: FileJob): Promise<ParsedFile> {
  const parsed = await (type === "pdf" ? readPdf(content) : readImage(type, content));
  const clip = (text = ""): string => text.slice(0, MAX_FILE_CHARS + 1);
  return { ...parsed, text: clip(parsed.text), hidden: clip(parsed.hidden) };
}

process.on("message", async (job: FileJob) => {
  const output = await parse(job).catch(() => null);
  // A WebAssembly module that has aborted cannot be used again.
  process.send?.({ output, worn: output === null });
});
// Ctrl-C reaches the whole process group. The server ends this process itself, so that the file is not marked as failed.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.send?.({ output: "ready" });
