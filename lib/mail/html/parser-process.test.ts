import { spawnSync } from "node:child_process";
import { afterEach, expect, test, vi } from "vitest";
import { CHILD_IDLE_MS, CHILD_JOB_MS } from "@/lib/mail/limits";
import { packagePath } from "@/lib/runtime/package-path";
import { ParserProcess, sandboxFlags } from "./parser-process";

const JOB = { name: "html", input: "<p>Hello</p>" };
const parser = new ParserProcess();

afterEach(() => {
  vi.useRealTimers();
  parser.stop();
});

test.each([
  ["a crash", () => process.kill(parser.pid, "SIGKILL")],
  ["the time limit", () => vi.advanceTimersByTime(CHILD_JOB_MS)],
])("%s fails one job, and the next gets a new process", async (_, interrupt) => {
  await parser.run(JOB);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const running = parser.run({ name: "html", input: "<p>Hello</p>".repeat(20_000) });
  interrupt();
  expect(await running).toBeNull();
  expect(await parser.run(JOB)).toMatchObject({ text: "Hello" });
});

test("the process is reused, and stopped when idle", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await parser.run(JOB);
  const { pid } = parser;
  await parser.run(JOB);
  expect(parser.pid).toBe(pid);
  vi.advanceTimersByTime(CHILD_IDLE_MS);
  expect(parser.pid).toBeUndefined();
});

test("the sandbox may read its code and do nothing else", () => {
  const entry = packagePath("dist", "html-child.mjs");
  const asked = [["fs.read", entry], ["fs.read", packagePath("data")], ["fs.write", entry], ["child"], ["worker"]];
  const script = `${JSON.stringify(asked)}.map((scope) => process.permission.has(...scope)).join()`;
  const { stdout } = spawnSync(process.execPath, [...sandboxFlags(entry), "-p", script], { encoding: "utf8" });
  expect(stdout.trim()).toBe("true,false,false,false,false");
});
