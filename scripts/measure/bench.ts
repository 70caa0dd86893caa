// What the measurements share: a stopwatch, and the production build with an admin signed in.
import { chromium, type Page } from "@playwright/test";
import postgres from "postgres";
import { scratchDatabase } from "@/test/scratch-database";
import { newInstallation, PASSWORD } from "@/test/server";
import { launchOptions } from "../launch/chromium.mjs";

/** Milliseconds, by what was timed. */
export const results: Record<string, { median: number; p95?: number }> = {};

export async function time(name: string, runs: number, work: (run: number) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (share: number): number => Number(times[Math.floor(times.length * share)]?.toFixed(1));
  results[name] = runs < 20 ? { median: at(0.5) } : { median: at(0.5), p95: at(0.95) };
}

export async function signIn(page: Page, url: string, email: string): Promise<void> {
  await page.goto(`${url}/login`);
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL("**/inbox");
}

type Bench = {
  workspaceId: string;
  /** The superuser's connection, for filling tables faster than the product would. */
  sql: postgres.Sql;
  page: Page;
  /** Fetches a page, and throws unless it is served. */
  get: (path: string) => Promise<unknown>;
  /** Calls the API, and throws unless it answers 200. */
  api: (route: string, body?: string) => Promise<Record<string, unknown>>;
};

/** Runs `work` against a new workspace on PostgreSQL, then prints the results. */
export async function onPostgres(work: (bench: Bench) => Promise<void>): Promise<void> {
  const databaseUrl = await scratchDatabase();
  if (!databaseUrl) throw new Error("Set TEST_DATABASE_URL to a PostgreSQL superuser's address.");
  const installation = await newInstallation({ DATABASE_URL: databaseUrl });
  const sql = postgres(databaseUrl);
  const browser = await chromium.launch(launchOptions());
  try {
    const { workspaceId, apiKey, email } = await installation.createWorkspace("Bench", "admin@bench.example");
    await installation.start();
    const page = await browser.newPage({ baseURL: installation.url });
    await signIn(page, installation.url, email);
    const api: Bench["api"] = async (route, body) => {
      const answer = await installation.api(apiKey)(route, body);
      if (answer.status !== 200) throw new Error(`${route} answered ${answer.status}.`);
      return answer.body;
    };
    await work({
      workspaceId,
      sql,
      page,
      api,
      get: (path) => page.request.get(path, { failOnStatusCode: true, maxRedirects: 0 }),
    });
    console.table(results);
  } finally {
    await Promise.all([browser.close(), sql.end(), installation.remove()]);
  }
}
