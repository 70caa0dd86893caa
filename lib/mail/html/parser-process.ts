import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { CHILD_HEAP_MB, CHILD_IDLE_MS, CHILD_JOB_MS } from "@/lib/mail/limits";
import { packagePath } from "@/lib/runtime/package-path";

const START_MS = 30_000;
const WASM_PAGES_PER_MB = 16;

/** `entry` is a file in dist/. `memoryMb` bounds all that the process writes to, buffers and WebAssembly included. */
export type Program = { entry: string; jobMs: number; memoryMb: number; cpuSeconds?: number };

const MAIL_PARSER: Program = { entry: "html-child.mjs", jobMs: CHILD_JOB_MS, memoryMb: CHILD_HEAP_MB * 2 };

/** Node's flags for a process that can read its own code, and can write, start and load nothing else. */
function sandboxFlags(entry: string): string[] {
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  // An installed package finds its dependencies in a node_modules above it.
  const modules = (createRequire(entry).resolve.paths("jsdom") ?? []).filter((folder) =>
    existsSync(path.join(/* turbopackIgnore: true */ folder, "jsdom")),
  );
  const folders = [path.dirname(entry), ...modules];
  const readable = new Set(folders.flatMap((folder) => [folder, realpathSync(/* turbopackIgnore: true */ folder)]));
  return [
    permission,
    ...[...readable].map((folder) => `--allow-fs-read=${folder}`),
    `--max-old-space-size=${CHILD_HEAP_MB}`,
    "--no-warnings",
  ];
}

/** Starts Node confined. `script` stands in for the entry, so that a test can try what a hijacked parser would. */
export function spawnConfined({ entry, memoryMb, cpuSeconds }: Program, script?: string): ChildProcess {
  const file = realpathSync(/* turbopackIgnore: true */ packagePath("dist", entry));
  const wasmCap = `--wasm-max-mem-pages=${memoryMb * WASM_PAGES_PER_MB}`;
  const node = [...sandboxFlags(file), wasmCap, ...(script ? ["-e", script] : [file])];
  // Node cannot set a resource limit, so a shell sets them and then becomes Node. The limit on processor time ends a
  // job that outlives a killed server.
  const limits = ["-c 0", `-d ${memoryMb * 1024}`, ...(cpuSeconds ? [`-t ${cpuSeconds}`] : [])];
  const shell = `${limits.map((limit) => `ulimit ${limit};`).join(" ")} unset PWD; exec "$0" "$@"`;
  const [command, args] =
    process.platform === "win32" ? [process.execPath, node] : ["/bin/sh", ["-c", shell, process.execPath, ...node]];
  // Not `fork`: Turbopack would try to resolve its path at build time.
  return spawn(/* turbopackIgnore: true */ command, args, {
    env: {} as NodeJS.ProcessEnv,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    serialization: "advanced",
  });
}

/** One child process, started on demand, that takes one job at a time. */
export class ParserProcess {
  #child: ChildProcess | null = null;
  #idle: NodeJS.Timeout | undefined;
  readonly #program: Program;

  constructor(program = MAIL_PARSER) {
    this.#program = program;
  }

  /** Null when the job failed, crashed the process or ran out of time. Throws when the process cannot start. */
  async run(job: object): Promise<unknown> {
    clearTimeout(this.#idle);
    const child = this.#child?.connected ? this.#child : await this.#start();
    child.send(job);
    const output = await this.#reply(child, this.#program.jobMs);
    this.#idle = setTimeout(() => this.stop(), CHILD_IDLE_MS).unref();
    return output;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = null;
  }

  async #start(): Promise<ChildProcess> {
    this.stop();
    const child = spawnConfined(this.#program);
    this.#child = child;
    child.on("error", (error) => console.error("A parser process failed:", error.message));
    // Only the timer of a running job keeps the parent alive.
    child.unref();
    child.channel?.unref();
    if ((await this.#reply(child, START_MS)) !== "ready")
      throw new Error(`The parser ${this.#program.entry} did not start.`);
    return child;
  }

  #reply(child: ChildProcess, limitMs: number): Promise<unknown> {
    return new Promise((resolve) => {
      const answered = (reply: { output?: unknown; worn?: boolean } | null): void => {
        clearTimeout(timer);
        child.off("message", answered).off("exit", failed).off("error", failed);
        if (reply?.worn) this.stop();
        resolve(reply?.output ?? null);
      };
      const failed = (): void => answered({ output: null, worn: true });
      const timer = setTimeout(failed, limitMs);
      child.on("message", answered).on("exit", failed).on("error", failed);
    });
  }
}
