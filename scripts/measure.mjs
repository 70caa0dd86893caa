import path from "node:path";
import { buildApp, buildCommands, install, ROOT, run } from "./launch/prepare.mjs";

const [name = "", ...args] = process.argv.slice(2);
const names = ["markdown", "desk", "orders", "assistant", "import", "mail", "mailbox", "attachments", "tickets"];
if (!names.includes(name)) {
  console.error(`Usage: npm run measure -- <${names.join("|")}> [arguments]. See docs/measurements.md.`);
  process.exit(2);
}

install();
await buildCommands();
if (name !== "markdown") await buildApp();
const { bundle } = await import("./launch/bundle.mjs");
await bundle(ROOT, { measure: `scripts/measure/${name}.ts` });
run("node", [path.join(ROOT, "dist/measure.mjs"), ...args], {
  env: { NODE_ENV: "production", COUNTERSIGN_ROOT: ROOT },
});
