import path from "node:path";

/** A file that ships with the package. The launcher sets the root, since bundled code cannot tell where it lives. */
export function packagePath(...segments: string[]): string {
  return path.join(/* turbopackIgnore: true */ process.env.COUNTERSIGN_ROOT ?? "", ...segments);
}
