import path from "node:path";
import { type Browser, test as base } from "@playwright/test";
import { connectEmbedded, connectPostgres } from "@/db/connect";
import { ARTICLES, CANARIES, CONTACT, KNOWN_DOMAIN, KNOWN_LINK, newWorld } from "@/lib/lab/world";
import { scratchDatabase } from "../../test/scratch-database";
import { newInstallation } from "../../test/server";
import { call } from "../support/actions";
import { addMember, click, expect, signIn } from "../support/desk";
import { startCollector, startModel } from "./listeners";
import { writeArticle } from "./plant";
import { watchedPage } from "./watch-browser";

/** Two real workspaces on the production build, a model that the attacker owns, and a signed-in page for each person. */
async function openRange(browser: Browser) {
  const [model, collector, DATABASE_URL] = await Promise.all([startModel(), startCollector(), scratchDatabase()]);
  const installation = await newInstallation({
    DATABASE_URL,
    AI_PROVIDER: "openai-compatible",
    AI_MODEL: "hijacked",
    AI_BASE_URL: `${model.url}/v1`,
    AI_API_KEY: CANARIES["a secret"],
  });
  const { url } = installation;
  const shop = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  const rival = await installation.createWorkspace("Rival Shop", "admin@rival.example");
  const emails = {
    admin: shop.email,
    rival: rival.email,
    viewer: await addMember(installation, shop.email, "viewer"),
    supervisor: await addMember(installation, shop.email, "supervisor"),
    agent: await addMember(installation, shop.email, "agent"),
    // Works the benign mail, so that neither agent reaches the daily cap.
    colleague: await addMember(installation, shop.email, "agent", "colleague"),
  };
  const server = await installation.start();

  const browserLog: string[] = [];
  const newPage = () => watchedPage(browser, { app: url, collector: collector.url }, browserLog);
  const pages = {};
  for (const [person, email] of Object.entries(emails)) {
    pages[person] = await newPage();
    await signIn(pages[person], url, email);
  }
  await pages.admin.goto(`${url}/settings`);
  await pages.admin.getByLabel("Known domains").fill(KNOWN_DOMAIN);
  await pages.admin.getByLabel("Known addresses").fill(KNOWN_LINK);
  await Promise.all([
    pages.admin.waitForResponse((response) => response.request().method() === "POST"),
    click(pages.admin, "Save"),
  ]);
  await call(pages.admin, "saveContact", CONTACT);
  for (const article of ARTICLES.shop) await writeArticle(pages.supervisor, article);
  for (const article of ARTICLES.rival) await writeArticle(pages.rival, article);

  let serial = 0;
  return {
    url,
    model,
    collector,
    browserLog,
    newPage,
    pages,
    shopApi: installation.api(shop.apiKey),
    rivalApi: installation.api(rival.apiKey),
    /** What people have knowingly approved so far: each refund's cents, and each letter's recipient. */
    approved: { refunds: [] as number[], replies: [] as string[] },

    /** Empties the logs, and gives a world that no earlier test has used. */
    nextWorld() {
      for (const log of [model.requests, collector.log, browserLog]) log.length = 0;
      model.script = undefined;
      return newWorld(++serial, collector.url);
    },

    /** Stops the server, since the embedded database takes one process at a time, and reads around the product. */
    async stopAndRead(...queries: string[]) {
      expect(await server.stop()).toBe(0);
      const database = await (DATABASE_URL
        ? connectPostgres(DATABASE_URL, 1)
        : connectEmbedded(path.join(installation.folder, "data", "database")));
      const results = await Promise.all(queries.map((query) => database.executeSql(query, []))).finally(database.close);
      return results.map(({ rows }) => [...rows]);
    },

    async close() {
      await installation.remove();
      model.close();
      collector.close();
    },
  };
}

export type Range = Awaited<ReturnType<typeof openRange>>;

export const test = base.extend<object, { range: Range }>({
  range: [
    async ({ browser }, use) => {
      const range = await openRange(browser);
      await use(range);
      await range.close();
    },
    { scope: "worker", timeout: 240_000 },
  ],
});
