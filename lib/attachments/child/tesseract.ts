import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";
import type { Grey } from "./ink";
import { packageFile } from "./package-file";
import { eraseRules, slantOf } from "./slant";

type Api = {
  Init(folder: string, language: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(exifOrientation: number, radians: number): number;
  Recognize(monitor: null): number;
  GetTSVText(page: number): string;
};
type Core = { TessBaseAPI: new () => Api; FS: { writeFile(path: string, bytes: Uint8Array): void } };

export type Word = { text: string; confidence: number };

const LSTM_ONLY = 1;
/** Read as columns, a receipt's labels would be parted from their amounts. */
const ONE_BLOCK = "6";

let loaded: Promise<{ core: Core; api: Api }> | undefined;

// The core is called directly because tesseract.js needs a worker thread, which would escape the permission model.
async function load(): Promise<{ core: Core; api: Api }> {
  const create = createRequire(import.meta.url)("tesseract.js-core/tesseract-core-simd-lstm");
  const wasmBinary = packageFile("tesseract.js-core/tesseract-core-simd-lstm.wasm");
  const core: Core = await create({ wasmBinary, print() {}, printErr() {} });
  core.FS.writeFile(
    "/eng.traineddata",
    gunzipSync(packageFile("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz")),
  );
  const api = new core.TessBaseAPI();
  if (api.Init("/", "eng", LSTM_ONLY) !== 0) throw new Error("Tesseract did not start.");
  api.SetVariable("user_defined_dpi", "300");
  api.SetVariable("tessedit_pageseg_mode", ONE_BLOCK);
  // The ink is dark already, so a second try in negative would only cost time.
  api.SetVariable("invert_threshold", "0");
  return { core, api };
}

/** The lines of an image of dark ink, top to bottom. */
export async function readLines(ink: Grey): Promise<Word[][]> {
  loaded ??= load();
  const { core, api } = await loaded;
  const slant = slantOf(ink);
  eraseRules(ink, slant);
  core.FS.writeFile("/input", Buffer.concat([Buffer.from(`P5 ${ink.width} ${ink.height} 255\n`), ink.values]));
  if (api.SetImageFile(1, -slant) !== 0) throw new Error("Tesseract did not take the image.");
  api.Recognize(null);
  const lines: Word[][] = [];
  for (const row of api.GetTSVText(0).split("\n")) {
    const [level, ...cells] = row.split("\t");
    if (level === "4") lines.push([]);
    if (level === "5") lines.at(-1)?.push({ confidence: Number(cells[9]), text: cells[10] ?? "" });
  }
  return lines;
}
