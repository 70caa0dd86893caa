import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { parseArgs } from "node:util";
import next from "next";
import { isDemoOn } from "@/lib/demo/create-sandbox";
import { startWorkers } from "@/lib/jobs/start-workers";
import { CLIENT_ADDRESS_HEADER, clientAddress } from "@/lib/runtime/client-address";
import { openStorage } from "@/lib/runtime/open-storage";
import { packagePath } from "@/lib/runtime/package-path";
import { Refusal } from "@/lib/runtime/refusal";
import { secretFor } from "@/lib/runtime/secrets";
import { type Settings, settings } from "@/lib/runtime/settings";
import { issueSetupLink } from "@/lib/workspaces/issue-setup-link";
import type { Launcher } from "./main";

async function listen(handle: RequestListener, { HOST, PORT, TRUST_PROXY }: Settings): Promise<Server> {
  const server = createServer((request, response) => {
    request.headers[CLIENT_ADDRESS_HEADER] = clientAddress(request, TRUST_PROXY);
    handle(request, response);
  });
  await once(server.listen(PORT, HOST), "listening").catch((cause: NodeJS.ErrnoException) => {
    const why =
      cause.code === "EADDRINUSE" ? "the port is in use. Set PORT to a free one" : `${cause.code}. Check HOST and PORT`;
    throw new Refusal("conflict", `Cannot listen on ${HOST}:${PORT}: ${why}.`, { cause });
  });
  return server;
}

async function announce(config: Settings): Promise<void> {
  const setupLink = await issueSetupLink();
  const reader =
    config.AI_PROVIDER === "builtin"
      ? "built-in rules (no language model)"
      : `${config.AI_MODEL} (${config.AI_PROVIDER})`;
  const lines = [
    `Countersign is ready at ${config.APP_URL}`,
    `  Database  ${config.DATABASE_URL ? "PostgreSQL" : `embedded, in ${config.DATA_DIR}`}`,
    `  Reader    ${reader}`,
    `  Demo      ${(await isDemoOn()) ? "on" : "off"}`,
  ];
  if (setupLink) lines.push("", "Create your workspace with this one-time link:", `  ${setupLink}`);
  console.log(`\n${lines.join("\n")}\n`);
}

export async function start(args: string[], { buildApp }: Launcher): Promise<void> {
  const { dev } = parseArgs({ args, options: { dev: { type: "boolean", default: false } } }).values;
  const config = settings();
  const storage = await openStorage(config);
  // Generates the secret on a first start, and reports a damaged one now instead of at the first sign-in.
  secretFor("session");

  // Last, so that a bad setting or a second process is reported before a build can replace a running server's files.
  if (!dev) await buildApp();
  const app = next({ dev, dir: packagePath(), hostname: config.HOST, port: config.PORT });
  await app.prepare();
  const server = await listen(app.getRequestHandler(), config);
  const stopWorkers = await startWorkers();
  await announce(config);

  await new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const closed = once(server.close(), "close");
  setTimeout(() => server.closeAllConnections(), 2000);
  await Promise.all([closed, stopWorkers()]);
  await storage.close();
}
