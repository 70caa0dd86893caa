import path from "node:path";
import { bundle, ENTRIES } from "../scripts/launch/bundle.mjs";

/** Mail is parsed in a child process that runs from dist/, so tests need it built from the current source. */
export default function setup(): Promise<void> {
  return bundle(path.dirname(import.meta.dirname), { "html-child": ENTRIES["html-child"] });
}
