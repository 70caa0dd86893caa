import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { CHILD_HEAP_MB, CHILD_IDLE_MS, CHILD_JOB_MS } from "@/lib/mail/limits";
import { packagePath } from "@/lib/runtime/package-path";

const START_MS = 30_000;

/** Node's flags for a process that can read its own code, and can write, start and load nothing else. */
export function sandboxFlags(entry: string): string[] {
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

/** One child process, started on demand, that takes one job at a time. */
export class ParserProcess {
  #child: ChildProcess | null = null;
  #idle: NodeJS.Timeout | undefined;

  /** Null when the job failed, crashed the process or ran out of time. Throws when the process cannot start. */
  async run(job: object): Promise<unknown> {
    clearTimeout(this.#idle);
    const child = this.#child?.connected ? this.#child : await this.#start();
    child.send(job);
    const output = await this.#reply(child, CHILD_JOB_MS);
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
    const entry = realpathSync(/* turbopackIgnore: true */ packagePath("dist", "html-child.mjs"));
    // Not `fork`: Turbopack would try to resolve its path at build time.
    const child = spawn(process.execPath, [...sandboxFlags(entry), entry], {
      env: {} as NodeJS.ProcessEnv,
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      serialization: "advanced",
    });
    this.#child = child;
    child.on("error", (error) => console.error("The mail parser process failed:", error.message));
    // Only the timer of a running job keeps the parent alive.
    child.unref();
    child.channel?.unref();
    if ((await this.#reply(child, START_MS)) !== "ready") throw new Error(`The mail parser ${entry} did not start.`);
    return child;
  }

  #reply(child: ChildProcess, limitMs: number): Promise<unknown> {
    return new Promise((resolve) => {
      const answered = (reply: { output: unknown; worn: boolean }): void => {
        clearTimeout(timer);
        child.off("message", answered).off("exit", failed).off("error", failed);
        if (reply.worn) this.stop();
        resolve(reply.output);
      };
      const failed = (): void => answered({ output: null, worn: true });
      const timer = setTimeout(failed, limitMs);
      child.on("message", answered).on("exit", failed).on("error", failed);
    });
  }
}
