import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { install, ROOT } from "./launch/prepare.mjs";

if (existsSync(".env")) process.loadEnvFile(".env");
install();
const { bundle } = await import("./launch/bundle.mjs");
await bundle(ROOT, { eval: "scripts/eval/main.ts" });

// npm runs a script in the project's folder, and a file is named from the folder that the user is in.
process.chdir(process.env.INIT_CWD ?? ".");
const { main } = await import(pathToFileURL(path.join(ROOT, "dist/eval.mjs")).href);
process.exitCode = await main(process.argv.slice(2));
