import { CUSTOMER, csv, order } from "../../test/samples";
import { freePort, PASSWORD } from "../../test/server";
import { card, click, expect, refunded, signIn, test, unfold } from "../support/desk";

test("a bad setting is named, and nothing starts", async ({ installation }) => {
  const { code, stderr } = await installation.command(["start"], { env: { PORT: "eighty", AI_PROVIDER: "gemini" } });
  expect(code).toBe(1);
  expect(stderr).toMatch(/PORT must be.*\nAI_PROVIDER must be one of/);

  const env = { DATABASE_URL: `postgres://shop:hunter2hunter2@127.0.0.1:${await freePort()}/shop` };
  const down = await installation.command(["start"], { env });
  expect(down.code).toBe(1);
  expect(down.stderr).toContain("DATABASE_URL cannot be used");
  expect(down.stderr).not.toContain("hunter2");
});

test("a second process on the data folder is turned away", async ({ installation }) => {
  const embedded = { DATABASE_URL: "" };
  const server = await installation.start(embedded);
  const create = ["workspace", "create", "--name", "Second", "--admin-email", "second@shop.example"];
  for (const args of [["start"], create]) {
    const second = await installation.command(args, {
      stdin: PASSWORD,
      env: { ...embedded, PORT: String(await freePort()) },
    });
    expect(second.code).toBe(1);
    expect(second.stderr).toContain("Another Countersign process is using");
  }
  expect((await fetch(`${installation.url}/api/health`)).status).toBe(200);
  expect(await server.stop()).toBe(0);
});

test("with the model down, the mail is kept and staff refund by hand", async ({ page, installation }) => {
  const shop = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  await installation.start({
    AI_PROVIDER: "openai-compatible",
    AI_MODEL: "local",
    AI_BASE_URL: `http://127.0.0.1:${await freePort()}/v1`,
  });
  const api = installation.api(shop.apiKey);
  await api("/orders/import", csv(order()));

  await signIn(page, installation.url, shop.email);
  await page.getByRole("link", { name: "New ticket" }).click();
  await page.getByLabel("Customer email").fill(CUSTOMER);
  await page.getByLabel("Subject").fill("Apron");
  await page.getByLabel("Message").fill("Please refund the apron.");
  await click(page, "Create ticket");
  await expect(page.getByText("The model's server could not be reached")).toBeVisible();
  const digest = await api(`${new URL(page.url()).pathname}/digest`, "");
  expect(digest).toMatchObject({ status: 502, body: { error: { code: "model_unavailable" } } });

  await unfold(page, "Refund by hand");
  await page.getByLabel("Linen Apron").fill("1");
  await click(page, "Propose refund");
  await card(page, "$38.00").getByLabel("sender is not verified").check();
  await click(page, "Approve refund of $38.00");
  await expect(refunded(page)).toHaveText("Refunded$38.00");
});

test("behind an https address, the session cookie is secure", async ({ page, installation }) => {
  const shop = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  await installation.start({ APP_URL: "https://desk.harbour.example" });
  // Chromium accepts secure cookies from loopback.
  await signIn(page, installation.url, shop.email);
  const session = (await page.context().cookies()).find(({ name }) => name.includes("session"));
  expect(session).toMatchObject({
    name: "__Secure-authjs.session-token",
    secure: true,
    httpOnly: true,
    sameSite: "Lax",
  });
});
