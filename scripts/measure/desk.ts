// Times the production build through the interfaces that people use. Set TEST_DATABASE_URL to run on PostgreSQL.
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { csv, mail, order } from "@/test/samples";
import { newInstallation } from "@/test/server";
import { launchOptions } from "../launch/chromium.mjs";
import { results, signIn, time } from "./bench";

const size = Number(process.argv[2] ?? 200);
const SAMPLES = 40;

/** Submits a page's form as a browser without scripts would, so that no rendering in the browser is timed. */
async function formOf(page: Page, button: RegExp): Promise<() => Promise<unknown>> {
  const fields = await page
    .getByRole("button", { name: button })
    .evaluate((element) => [...new FormData(element.closest("form") ?? undefined)]);
  const body = new FormData();
  for (const [name, value] of [...fields, ["acknowledgedSender", "on"]]) body.set(String(name), String(value));
  const url = page.url();
  return () => fetchOk(url, { method: "POST", body });
}

let cookie = "";

async function fetchOk(url: string, init: RequestInit = {}): Promise<string> {
  const response = await fetch(url, { ...init, redirect: "manual", headers: { cookie, origin: new URL(url).origin } });
  if (response.status >= 400 || response.status === 307) throw new Error(`${url} answered ${response.status}.`);
  return response.text();
}

const installation = await newInstallation({ DEMO: "true" });
const browser = await chromium.launch(launchOptions());
try {
  const { url } = installation;
  let apiKey = "";
  await time("command: workspace create, first run", 1, async () => {
    ({ apiKey } = await installation.createWorkspace("Bench", "admin@bench.example"));
  });
  await time("command: start", 1, () => installation.start());
  const api = async (route: string, body?: string) => {
    const answer = await installation.api(apiKey)(route, body);
    if (answer.status !== 200) throw new Error(`${route} answered ${answer.status}.`);
    return answer.body;
  };

  const from = (n: number): string => `buyer${n}@customer.example`;
  const orders = csv(...Array.from({ length: size }, (_, n) => order({ number: `#${10_000 + n}`, email: from(n) })));
  await time(`API: import ${size} orders`, 1, () => api("/orders/import", orders));
  const tickets: string[] = [];
  await time("API: post a mail", size, async (n) => {
    const text = `Hello,\n\nThe apron from order #${10_000 + n} is too short. Please refund it.\n\nThanks`;
    tickets.unshift((await api("/mail", mail({ from: from(n), text }))).ticketId);
  });
  while (!(await api(`/tickets/${tickets[0]}`)).digest) await new Promise((resolve) => setTimeout(resolve, 200));
  await time("API: refund proposal", SAMPLES, (n) => api(`/tickets/${tickets[n]}/refund-proposal`, ""));
  for (const route of ["/tickets", "/tickets?q=buyer7", "/orders", "/audit"])
    await time(`API: GET ${route}`, SAMPLES, () => api(route));

  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(`${url}/login`);
  const tryDemo = await formOf(page, /Try the demo/);
  await signIn(page, url, "admin@bench.example");
  cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");

  const pages = { login: "/login", inbox: "/inbox", ticket: `/tickets/${tickets[0]}`, approvals: "/approvals" };
  for (const [name, path] of Object.entries(pages)) {
    for (let warm = 0; warm < SAMPLES; warm++) await fetchOk(url + path);
    await time(`page: ${name}`, SAMPLES, () => fetchOk(url + path));
    const tags = [...(await fetchOk(url + path)).matchAll(/<script src="([^"]+)"([^>]*)>/g)].filter(
      (tag) => !/nomodule/i.test(tag[0]),
    );
    const scripts = await Promise.all(tags.map(([, src]) => fetchOk(url + src)));
    console.log(
      `${name}: ${Math.round(scripts.reduce((total, code) => total + gzipSync(code).length, 0) / 1000)} KB of gzipped JavaScript`,
    );
  }

  const approvals: (() => Promise<unknown>)[] = [];
  for (const id of tickets.slice(0, SAMPLES)) {
    await page.goto(`${url}/tickets/${id}`);
    approvals.push(await formOf(page, /^Approve/));
  }
  await time("action: approve, and the page again", SAMPLES, async (n) => approvals[n]?.());
  if ((await fetchOk(`${url}/approvals`)).includes("Approve refund"))
    throw new Error("An approval did not go through.");
  await time("action: open a demo sandbox", 9, tryDemo);
  console.table(results);
} finally {
  await browser.close();
  await installation.remove();
}
