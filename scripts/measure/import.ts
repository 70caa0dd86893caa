// Imports a generated Shopify export into the production build. Set TEST_DATABASE_URL to run on PostgreSQL.
// The server's memory and CPU time are read from /proc, so this needs Linux.
import { once } from "node:events";
import { createReadStream, createWriteStream, readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { loadavg } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { newInstallation } from "@/test/server";
import { launchOptions } from "../launch/chromium.mjs";
import { signIn } from "./bench";
import { exportLines, ordersIn } from "./shopify-export";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "api,again,sorted,page" } },
});
const rows = Number(positionals[0] ?? 100_000);
const orders = ordersIn(rows);

const installation = await newInstallation();
const browser = await chromium.launch(launchOptions());
try {
  const { url, folder } = installation;
  const [first, second, third] = [
    await installation.createWorkspace("First", "admin@first.example"),
    await installation.createWorkspace("Second", "admin@second.example"),
    await installation.createWorkspace("Third", "admin@third.example"),
  ];
  const { pid } = await installation.start();
  const megabytes = (): number =>
    Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
  const cpuSeconds = (): number => {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /, "").split(" ").slice(11);
    return (Number(user) + Number(system)) / 100;
  };

  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await signIn(page, url, third.email);
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");

  async function timeInbox(): Promise<number> {
    const start = performance.now();
    const response = await fetch(`${url}/inbox`, { headers: { cookie }, redirect: "manual" });
    if (response.status !== 200) throw new Error(`The inbox answered ${response.status}.`);
    await response.text();
    return performance.now() - start;
  }

  const results: Record<string, Record<string, number>> = {};
  async function measure(name: string, work: () => Promise<unknown>): Promise<void> {
    const [start, cpuBefore] = [performance.now(), cpuSeconds()];
    const times: number[] = [];
    let [peak, seconds] = [0, 0];
    const watch = async (): Promise<void> => {
      while (seconds === 0) {
        times.push(await timeInbox());
        peak = Math.max(peak, megabytes());
        await sleep(250);
      }
    };
    await Promise.all([watch(), work().finally(() => (seconds = (performance.now() - start) / 1000))]);
    times.sort((a, b) => a - b);
    const at = (share: number): number => Math.round(times[Math.floor((times.length - 1) * share)] ?? 0);
    const tenths = (value = 0): number => Number(value.toFixed(1));
    results[name] = {
      seconds: tenths(seconds),
      "server CPU s": tenths(cpuSeconds() - cpuBefore),
      "peak MB": Math.round(peak),
      "inbox ms": at(0.5),
      p95: at(0.95),
      max: at(1),
      load: tenths(loadavg()[0]),
    };
  }

  async function write(sorted: boolean): Promise<string> {
    const file = path.join(folder, sorted ? "sorted.csv" : "orders.csv");
    await pipeline(exportLines(rows, sorted), createWriteStream(file));
    return file;
  }

  // Not `fetch`, which gives up on an answer after five minutes.
  async function post(key: string, file: string, expected: "created" | "unchanged"): Promise<void> {
    const call = request(`${url}/api/v1/orders/import`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
    });
    const [[response]] = await Promise.all([once(call, "response"), pipeline(createReadStream(file), call)]);
    const result = Object(await json(response));
    if (result[expected] !== orders) throw new Error(`The import answered ${JSON.stringify(result).slice(0, 300)}`);
  }

  const file = await write(false);
  console.log(`${rows} rows, ${orders} orders, ${Math.round(statSync(file).size / 1e6)} MB`);
  for (let warm = 0; warm < 40; warm++) await timeInbox();
  await measure("idle", () => sleep(3000));

  const runs = values.only.split(",");
  if (runs.includes("api")) await measure("API", () => post(first.apiKey, file, "created"));
  if (runs.includes("again")) await measure("API, the same file again", () => post(first.apiKey, file, "unchanged"));
  if (runs.includes("sorted")) {
    const sorted = await write(true);
    await measure("API, an order's rows far apart", () => post(second.apiKey, sorted, "created"));
  }
  if (runs.includes("page")) {
    const total = orders.toLocaleString("en");
    await page.goto(`${url}/orders/import`);
    await page.getByLabel("Order file").setInputFiles(file);
    await measure("page: upload to preview", async () => {
      await page.getByRole("button", { name: "Upload" }).click();
      await page.getByText(`${total} to create`).waitFor();
    });
    await measure("page: import", async () => {
      await page.getByRole("button", { name: "Import", exact: true }).click();
      await page.getByText(`${total} created`).waitFor();
    });
  }
  console.table(results);
} finally {
  await browser.close();
  await installation.remove();
}
