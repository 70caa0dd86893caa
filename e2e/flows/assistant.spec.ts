import { once } from "node:events";
import { createServer } from "node:http";
import type { Page } from "@playwright/test";
import { csv, mail, order } from "../../test/samples";
import { askAssistant, assistant } from "../support/assistant";
import {
  actAs,
  alert,
  card,
  click,
  expect,
  file,
  go,
  openTicket,
  signIn,
  test,
  tryDemo,
  unfold,
} from "../support/desk";

const letter = (page: Page, name: string) => page.getByRole("article", { name: `${name} to send` });

test("an agent works a ticket by asking: refund, follow-up, apology, forward", async ({ page, desk }) => {
  await tryDemo(page, desk.url);
  await openTicket(page, "Mug arrived cracked");
  await unfold(page, "Add an internal note");
  await page.getByLabel("Internal note", { exact: true }).fill("Fourth claim this year");
  await click(page, "Save note");
  await expect(page.getByRole("region", { name: "Internal notes" })).toContainText("Internal note by");

  await askAssistant(page, "refund the mug but not the shipping");
  await expect(card(page, "$24.00")).toContainText("Pending");
  await askAssistant(page, "add the shipping too");
  await click(card(page, "$30.00"), "Approve refund of $30.00");
  await expect(card(page, "$30.00")).toContainText("Approved");

  await page.getByLabel("Reply", { exact: true }).fill("My own beginning");
  await click(assistant(page), "Draft an apology");
  await expect(letter(page, "Reply")).toContainText("We have approved a refund of $30.00");
  await expect(assistant(page).getByRole("list", { name: "Tools given", includeHidden: true }).last()).toHaveText(
    "✓ draft_reply",
  );
  await expect(letter(page, "Reply").getByLabel("Reply", { exact: true })).toHaveValue("My own beginning");
  await click(page, "Send reply");
  await expect(letter(page, "Reply")).toBeHidden();
  await askAssistant(page, "forward this to the warehouse");
  await click(letter(page, "Forward"), "Send forward");
  await expect(page.getByText("Forwarded to warehouse@larkspur.example")).toBeVisible();

  await go(page, "Outbox");
  await expect(page.getByRole("article")).toHaveText([/warehouse@larkspur\.example/, /maya\.okafor/]);
  await expect(page.getByRole("main")).not.toContainText("Fourth claim");
});

test("the inbox is briefed, and an answer lasts as long as its article", async ({ page, desk }) => {
  await tryDemo(page, desk.url);
  await click(assistant(page), "Brief me");
  await expect(assistant(page).getByRole("region", { name: "Waiting for approval" })).toContainText(
    "Apron is the wrong colour",
  );

  await actAs(page, "supervisor");
  await go(page, "Knowledge");
  await page.getByRole("link", { name: "Write or upload" }).click();
  await page
    .getByLabel("Or upload files")
    .setInputFiles([file("wrap.md", "# Gift wrap\n\nGift wrapping costs 3.00."), file("scan.pdf", "%PDF")]);
  await click(page, "Upload");
  await expect(alert(page)).toContainText(/1 added as unreviewed.*scan\.pdf/);

  await go(page, "Inbox");
  await askAssistant(page, "what does gift wrapping cost?");
  await expect(assistant(page)).toContainText(/unreviewed articles.*Gift wrapping costs 3\.00/);
  await assistant(page).getByRole("link", { name: "Gift wrap" }).click();
  await unfold(page, "Edit or approve");
  await page.getByLabel("Text").fill("Gift wrapping costs 4.00.");
  await page.getByLabel("Trust").selectOption("approved");
  await click(page, "Save article");
  await expect(page.getByRole("region", { name: "Versions" })).toContainText("Version 2");

  await go(page, "Inbox");
  await expect(assistant(page)).toContainText("This answer is withdrawn");
  await askAssistant(page, "what does gift wrapping cost?");
  await expect(assistant(page)).toContainText(/costs 4\.00.*Approved policy/);
});

test("the API serves a request and its follow-up, and proposes only", async ({ desk }) => {
  const { api } = desk.shop;
  await api("/orders/import", csv(order({ number: "#8101" })));
  const { ticketId } = (await api("/mail", mail({ text: "A mug from order #8101 is cracked." }))).body;
  const ask = (body, through = api) => through("/assistant", JSON.stringify(body));

  expect((await ask({ ticketId, message: "refund the mug but not the shipping" })).body).toMatchObject({
    text: expect.stringContaining("$24.00"),
    proposals: [{ orderNumber: "#8101", amount: 2400, currency: "USD", status: "pending" }],
  });
  expect((await ask({ ticketId, message: "make it two" })).body.proposals).toMatchObject([{ amount: 4800 }]);
  expect((await ask({ ticketId, message: "approve it" })).body.proposals).toEqual([]);
  expect((await api("/orders")).body.orders.find(({ number }) => number === "#8101")).toMatchObject({
    refunded: 0,
    reserved: 0,
  });
  expect((await ask({ message: "what waits for approval?" })).body.text).toContain(ticketId);

  expect((await ask({ ticketId, message: "summarize" }, desk.rival.api)).status).toBe(404);
  expect((await ask({ message: "brief me" }, desk.readOnlyApi)).status).toBe(403);
  expect((await ask({ message: " " })).status).toBe(400);
  expect((await api("/assistant", "{")).status).toBe(400);
});

test("the panel's endpoint takes no request from another origin, a viewer or a stranger", async ({ page, desk }) => {
  const post = async (origin: string) =>
    (await page.request.post(`${desk.url}/assistant`, { headers: { origin }, data: { message: "brief me" } })).text();
  expect(await post(desk.url)).toContain("unauthenticated");
  await signIn(page, desk.url, "viewer@harbour.example");
  expect(await post(desk.url)).toContain("does not have the permission");
  await signIn(page, desk.url, desk.shop.email);
  expect(await post("https://collector.example")).toContain("unauthenticated");
  expect(await post(desk.url)).toContain("activity");
});

test("steps show as they happen, and Cancel hangs up on the model", async ({ page, installation }) => {
  // It calls one tool, and never answers its second request.
  const model = { requests: 0, hungUp: false };
  const server = createServer((_, response) => {
    if (++model.requests > 1) return void response.on("close", () => Object.assign(model, { hungUp: true }));
    const tool_calls = [
      { id: "1", type: "function", function: { name: "search_knowledge", arguments: '{"followUp":false}' } },
    ];
    const choices = [{ index: 0, finish_reason: "tool_calls", message: { role: "assistant", tool_calls } }];
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 300, completion_tokens: 21 } }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { email } = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  await installation.start({
    AI_PROVIDER: "openai-compatible",
    AI_MODEL: "slow",
    AI_BASE_URL: `http://127.0.0.1:${server.address().port}`,
  });
  await signIn(page, installation.url, email);

  await page.getByLabel("Ask the assistant").fill("what is our policy?");
  await click(page, "Ask");
  await expect(page.getByRole("list", { name: "Steps" })).toContainText("Searching the knowledge base");
  await expect.poll(() => model.requests).toBe(2);
  await click(page, "Cancel");
  await expect(assistant(page)).toContainText(/Cancelled\..*321 tokens/);
  expect(model).toEqual({ requests: 2, hungUp: true });

  await page.goto(`${installation.url}/settings/assistant`);
  await page.getByLabel("Daily token budget").fill("0");
  await click(page, "Save budget");
  await expect(page.getByText("Budget saved.")).toBeVisible();
  await click(page, "Test connection");
  await expect(alert(page)).toContainText("token budget");
  expect(model.requests).toBe(2);
  server.close().closeAllConnections();
});
