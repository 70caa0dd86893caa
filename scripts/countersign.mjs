#!/usr/bin/env node
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { buildApp, buildCommands, install, ROOT } from "./launch/prepare.mjs";

const args = process.argv.slice(2);
const dev = args.includes("--dev");

if (existsSync(".env")) process.loadEnvFile(".env");
install();
await buildCommands();

Object.assign(process.env, {
  COUNTERSIGN_ROOT: ROOT,
  NODE_ENV: dev ? "development" : "production",
  NEXT_TELEMETRY_DISABLED: "1",
});
const { main } = await import(pathToFileURL(path.join(ROOT, "dist/cli.mjs")).href);
process.exit(await main(args, { buildApp }));
