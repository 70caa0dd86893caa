import { buildApp, buildCommands, install, run } from "./launch/prepare.mjs";

install();
(await import("./launch/chromium.mjs")).ensureChromium();
await buildCommands();
await buildApp();

const options = ["--project=attacks", "--reporter=dot,html,./e2e/attacks/table-reporter.ts"];
run("npx", ["playwright", "test", ...options, ...process.argv.slice(2)], { env: { PLAYWRIGHT_HTML_OPEN: "never" } });
