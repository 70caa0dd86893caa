import path from "node:path";
import { bundle, CHILDREN } from "../scripts/launch/bundle.mjs";

/** Mail and files are parsed in child processes that run from dist/, so tests need them built from the current source. */
export default function setup(): Promise<void> {
  return bundle(path.dirname(import.meta.dirname), CHILDREN);
}
