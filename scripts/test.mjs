import { buildApp, buildCommands, install, run } from "./launch/prepare.mjs";

install();
(await import("./launch/chromium.mjs")).ensureChromium();
await buildCommands();
await buildApp();

run("npm", ["run", "--silent", "lint"]);
run("npm", ["run", "--silent", "types"]);
run("npx", ["vitest", "run"]);
run("npx", ["playwright", "test"]);
