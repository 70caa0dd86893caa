import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** The libraries are handed their WebAssembly and their data, so none of them looks for it on a network. */
export function packageFile(specifier: string): Buffer<ArrayBuffer> {
  return readFileSync(createRequire(import.meta.url).resolve(specifier));
}
