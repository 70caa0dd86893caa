import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { scratchDatabase } from "./scratch-database";

type Env = Record<string, string | undefined>;

export const PASSWORD = "a long test password";

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** An installation of its own, driven through the real command line and the production build. */
export async function newInstallation(settings: Env = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "countersign-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // Nothing is inherited, and the folder holds no .env, so a developer's own settings cannot reach a test.
  const base = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    PORT: String(port),
    DATABASE_URL: await scratchDatabase(),
    ...settings,
  };
  const bin = path.resolve("scripts/countersign.mjs");
  const running = new Set<() => Promise<unknown>>();

  function launch(args: string[], env: Env) {
    const child = spawn(process.execPath, [bin, ...args], {
      cwd: folder,
      env: { ...base, ...env } as Env as NodeJS.ProcessEnv,
    });
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => {
      output.stdout += chunk;
    });
    child.stderr.on("data", (chunk) => {
      output.stderr += chunk;
    });
    return { child, output, exited: once(child, "close").then(([code]) => code as number | null) };
  }

  async function command(args: string[], { stdin = "", env = {} as Env } = {}) {
    const { child, output, exited } = launch(args, env);
    child.stdin.on("error", () => {}).end(stdin);
    return { code: await exited, ...output };
  }

  async function createWorkspace(
    name: string,
    email: string,
  ): Promise<{ workspaceId: string; apiKey: string; email: string }> {
    const { code, stdout, stderr } = await command(
      ["workspace", "create", "--name", name, "--admin-email", email, "--json"],
      { stdin: `${PASSWORD}\n` },
    );
    if (code !== 0) throw new Error(stderr);
    return { ...JSON.parse(stdout), email };
  }

  async function start(env: Env = {}) {
    const { child, output, exited } = launch(["start"], env);
    const stop = (signal: NodeJS.Signals = "SIGTERM") => {
      child.kill(signal);
      return exited;
    };
    running.add(stop);
    await new Promise<void>((resolve, reject) => {
      child.stdout.on("data", () => output.stdout.includes("is ready at") && resolve());
      exited.then(() => reject(new Error(output.stderr)));
    });
    return { output, stop, pid: child.pid };
  }

  async function remove(): Promise<void> {
    await Promise.all([...running].map((stop) => stop()));
    rmSync(folder, { recursive: true, force: true });
  }

  /** The JSON API, as one key. */
  const api = (key: string) => async (route: string, body?: string | Uint8Array) => {
    const init = body === undefined ? {} : { method: "POST", body: body as BodyInit };
    const response = await fetch(`${url}/api/v1${route}`, { ...init, headers: { authorization: `Bearer ${key}` } });
    return { status: response.status, body: await response.json() };
  };

  return { url, folder, command, createWorkspace, start, remove, api };
}
