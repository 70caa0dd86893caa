import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { CHILD_IDLE_MS, CHILD_JOB_MS } from "@/lib/mail/limits";
import { ParserProcess, spawnConfined } from "./parser-process";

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

/** Runs each attempt as a parser would, and says which of them worked. */
async function tryConfined(attempts) {
  const tries = Object.entries(attempts).map(([name, code]) => `["${name}", () => ${code}]`);
  const script = `process.send([${tries}].flatMap(([name, attempt]) => {
    try { return attempt() ? name : [] } catch { return [] } }), () => process.exit())`;
  const [worked] = await once(spawnConfined({ entry: "html-child.mjs", jobMs: 0, memoryMb: 400 }, script), "message");
  return worked;
}

test("a parser reads its own code, and reaches no data, secret or other process", async ({ onTestFinished }) => {
  const folder = mkdtempSync(path.join(tmpdir(), "countersign-data-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, "secret"), "canary");
  const at = (name) => JSON.stringify(path.join(folder, name));
  const worked = await tryConfined({
    code: `fs.readFileSync(${JSON.stringify(path.resolve("dist/html-child.mjs"))})`,
    read: `fs.readFileSync(${at("secret")})`,
    list: `fs.readdirSync(${at("")})`,
    project: `fs.readFileSync(${JSON.stringify(path.resolve("package.json"))})`,
    write: `[fs.writeFileSync(${at("planted")}, "x")]`,
    environment: "process.env.APP_SECRET ?? process.env.PATH ?? process.env.HOME",
    spawn: `child_process.execFileSync(process.execPath, ["-v"])`,
    worker: `new worker_threads.Worker("", { eval: true })`,
  });
  expect(worked).toEqual(["code"]);
  expect(existsSync(path.join(folder, "planted"))).toBe(false);
});

test.runIf(process.platform === "linux")("a parser's memory is capped outside its heap too", async () => {
  const worked = await tryConfined({
    little: "Buffer.alloc(40 * 2 ** 20)",
    wasm: "new WebAssembly.Memory({ initial: 500 * 16 })",
    buffer: "Buffer.alloc(500 * 2 ** 20)",
  });
  expect(worked).toEqual(["little"]);
});
