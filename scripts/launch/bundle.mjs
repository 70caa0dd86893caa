import path from "node:path";
import { build } from "esbuild";

/** The confined parsers. */
export const CHILDREN = { "html-child": "lib/mail/html/child.ts", "file-child": "lib/attachments/child/main.ts" };

/** Code that runs outside Next.js, by its name in dist/. */
export const ENTRIES = { cli: "scripts/cli/main.ts", ...CHILDREN };

/**
 * @param {string} root
 * @param {Record<string, string>} entryPoints
 * @returns {Promise<void>}
 */
export async function bundle(root, entryPoints) {
  await build({
    absWorkingDir: root,
    entryPoints,
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    alias: { "server-only": path.join(root, "node_modules/server-only/empty.js") },
    logLevel: "warning",
  });
}
