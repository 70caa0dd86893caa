import { test as base, expect, type Page } from "@playwright/test";
import { newInstallation, PASSWORD } from "../../test/server";

export { expect };

/** Adds `name@harbour.example` to the admin's workspace. */
export async function addMember(installation, adminEmail: string, role: string, name = role) {
  const email = `${name}@harbour.example`;
  const args = ["member", "add", "--admin-email", adminEmail, "--email", email, "--name", name, "--role", role];
  const { code, stderr } = await installation.command(args, { stdin: PASSWORD });
  if (code !== 0) throw new Error(stderr);
  return email;
}

async function openDesk() {
  const installation = await newInstallation({ DEMO: "true" });
  const shop = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  const rival = await installation.createWorkspace("Rival Shop", "admin@rival.example");
  await addMember(installation, shop.email, "viewer");
  await addMember(installation, shop.email, "agent");
  const readKey = await installation.command(["key", "create", "--email", shop.email, "--scopes", "read", "--json"]);
  const server = await installation.start();
  const withApi = (workspace: typeof shop) => ({ ...workspace, api: installation.api(workspace.apiKey) });
  return {
    ...installation,
    server,
    shop: withApi(shop),
    rival: withApi(rival),
    readOnlyApi: installation.api(JSON.parse(readKey.stdout).apiKey),
  };
}

export const test = base.extend<
  { installation: Awaited<ReturnType<typeof newInstallation>> },
  { desk: Awaited<ReturnType<typeof openDesk>> }
>({
  /** One server for the whole run, with the demo on and two real workspaces. */
  desk: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const desk = await openDesk();
      await use(desk);
      await desk.remove();
      expect(desk.server.output.stderr, "the server logged no error").not.toContain('"level":"error"');
    },
    { scope: "worker", timeout: 240_000 },
  ],
  /** An empty installation for one test. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  installation: async ({}, use) => {
    const installation = await newInstallation();
    await use(installation);
    await installation.remove();
  },
});

export async function signIn(page: Page, url: string, email: string, password = PASSWORD) {
  await page.goto(`${url}/login`);
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await click(page, "Sign in");
  if (password === PASSWORD) await page.waitForURL("**/inbox");
}

export async function tryDemo(page: Page, url: string) {
  await page.goto(`${url}/login`);
  await click(page, "Try the demo");
  await page.waitForURL("**/inbox");
}

export function click(scope: Pick<Page, "getByRole">, name: string | RegExp) {
  return scope.getByRole("button", { name, exact: true }).click();
}

export async function go(page: Page, name: string) {
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
  await expect(page.getByRole("heading", { level: 1, name })).toBeVisible();
}

export async function openTicket(page: Page, subject: string) {
  await go(page, "Inbox");
  await page.getByRole("link", { name: subject }).click();
  await page.waitForURL("**/tickets/*");
}

export async function actAs(page: Page, role: string) {
  await click(page, role);
  await expect(page.getByRole("button", { name: role, exact: true })).toHaveAttribute("aria-pressed", "true");
}

export const card = (page: Page, amount: string) => page.getByRole("article", { name: `Refund ${amount}` });

export const unfold = (scope: Pick<Page, "locator">, label: string) =>
  scope.locator("summary", { hasText: label }).first().click();

export const file = (name: string, text: string) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(text),
});

/** What the orders beside the ticket show as refunded. */
export const refunded = (page: Page) =>
  page.getByRole("region", { name: /^Order / }).locator("div.flex", { hasText: "Refunded" });

export const alert = (page: Page) => page.getByRole("main").getByRole("alert");
