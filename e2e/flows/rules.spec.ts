import type { Page } from "@playwright/test";
import { sell } from "../../test/random-orders";
import { mail } from "../../test/samples";
import { actAs, alert, card, click, expect, go, openTicket, signIn, test, tryDemo, unfold } from "../support/desk";

async function openEditor(page: Page, desk, sale, number: string) {
  await desk.shop.api("/orders/import", sell(sale, number).file);
  const { ticketId } = (await desk.shop.api("/mail", mail({ text: `About order ${number}` }))).body;
  await signIn(page, desk.url, desk.shop.email);
  await page.goto(`${desk.url}/tickets/${ticketId}`);
  const order = page.getByRole("region", { name: `Order ${number}` });
  await unfold(order, "Refund by hand");
  return { order, sum: order.getByRole("status", { name: "Sum" }) };
}

async function approve(page: Page, amount: string) {
  await card(page, amount).getByLabel("sender is not verified").check();
  await click(page, `Approve refund of ${amount}`);
  await expect(card(page, amount)).toContainText("No real money moved");
}

async function save(page: Page) {
  await click(page, "Save");
  await expect(page.getByText("Settings saved.")).toBeVisible();
}

test("the editor shows the sum that the server then proposes, down to what is left", async ({ page, desk }) => {
  const sale = { currency: "USD", lines: [{ quantity: 2, price: 100_00 }], discount: 20_00, taxPercent: 10 };
  const { order, sum } = await openEditor(page, desk, { ...sale, shipping: 6_00 }, "#7101");
  await expect(order).toContainText("List $100.00, paid $99.00 each");
  await order.getByLabel("Item 0").fill("3");
  await expect(sum).toContainText("up to what is left");
  await order.getByLabel("Item 0").fill("1");
  await expect(sum).toHaveText("Refund $99.00");
  await order.getByLabel("Shipping").check();
  await order.getByLabel("Goodwill").fill("1,000");
  await expect(sum).toContainText("can be read in two ways");
  await click(order, "Propose refund");
  await expect(alert(page)).toContainText("can be read in two ways");
  await order.getByLabel("Goodwill").fill("100");
  await expect(sum).toContainText("$1.00 more than is left");
  await order.getByLabel("Goodwill").fill("5,00");
  await expect(sum).toHaveText("Refund $110.00");
  await click(order, "Propose refund");
  await approve(page, "$110.00");

  await unfold(order, "Refund by hand");
  await expect(order.getByLabel("Shipping")).toHaveCount(0);
  await click(order, "Choose everything left");
  await expect(sum).toHaveText("Less earlier refunds -$5.00Refund $94.00");
  await click(order, "Propose refund");
  await expect(card(page, "$94.00")).toContainText("Cut by $5.00");
  await approve(page, "$94.00");

  await order.getByRole("link", { name: "#7101" }).click();
  await expect(page.getByRole("region", { name: "Balance" })).toContainText("Left to refund$0.00");
  await expect(page.getByRole("region", { name: "Refunds" }).getByRole("row")).toHaveText([/Amount/, /94/, /110/]);
});

test("the editor counts in a currency's own decimals", async ({ page, desk }) => {
  const sale = { currency: "KWD", lines: [{ quantity: 3, price: 1_000 }], discount: 1, taxPercent: 0 };
  const { order, sum } = await openEditor(page, desk, sale, "#7102");
  await order.getByLabel("Item 0").fill("1");
  await order.getByLabel("Goodwill").fill("0,25");
  await expect(sum).toHaveText("Refund KWD 1.249");
  await click(order, "Propose refund");
  await expect(card(page, "KWD 1.249")).toBeVisible();
});

test("an admin's rules are kept, logged and applied", async ({ page, desk }) => {
  await tryDemo(page, desk.url);
  await actAs(page, "admin");
  await go(page, "Settings");
  await page.getByLabel("Products that cannot be refunded").fill("stoneware  MUG");
  await page.getByLabel("USD Agent, an order").fill("300");
  await click(page, "Remove CHF");
  await click(page, "Add a currency");
  await page.keyboard.type("jpy");
  await page.getByLabel("JPY Agent, an order").fill("15,000");
  await click(page, "Save");
  await expect(alert(page)).toContainText("JPY, agent: fill in both");
  await page.getByLabel("JPY Agent, 24 hours").fill("75000");
  await save(page);
  await page.reload();
  await expect(page.getByLabel("JPY Agent, an order")).toHaveValue("15000");
  await expect(page.getByLabel("CHF Agent, an order")).toHaveCount(0);
  await go(page, "Audit log");
  await expect(page.getByRole("row", { name: "limit:agent:USD" })).toContainText("limit_raised");

  await actAs(page, "agent");
  await openTicket(page, "Mug arrived cracked");
  await click(page, "Prepare refund");
  await expect(alert(page)).toContainText("cannot be refunded");
  await unfold(page, "Refund by hand");
  await expect(page.getByLabel("Stoneware Mug")).toBeDisabled();

  await openTicket(page, "Returning the espresso grinder");
  await click(page, "Prepare refund");
  await unfold(card(page, "$289.00"), "Policy checks: all met");
  await expect(page.getByText("$289.00 of $300.00 an order")).toBeVisible();
});

test("an escalated card says who can approve it", async ({ page, desk }) => {
  await tryDemo(page, desk.url);
  await openTicket(page, "Tent poles bent on first use");
  await expect(card(page, "$349.00")).toContainText(/Any supervisor or admin other than .+ can approve this/);
});

test("a ticket, a card and the orders list lead to the customer, with no address in the URL", async ({
  page,
  desk,
}) => {
  await tryDemo(page, desk.url);
  await openTicket(page, "Pepper mill jams");
  const ticket = page.url();
  const address = page.getByRole("link", { name: "@" });
  const email = await address.first().innerText();

  async function follow(link) {
    await link.click();
    await expect(page).toHaveURL(/\/customers\/[\da-f-]{36}$/);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(email);
    await expect(page.getByRole("region", { name: "Orders" }).getByRole("link")).toHaveText(["#2074", "#2053"]);
    await expect(page.getByRole("region", { name: "Refunds" })).toContainText("2053");
    await expect(page.getByRole("region", { name: "Tickets" })).toContainText("Pepper mill jams");
  }
  await follow(address.first());
  await page.goto(ticket);
  await follow(page.getByRole("article").getByRole("link", { name: email }));

  await go(page, "Orders");
  await expect(page.getByRole("link", { name: "Import orders" })).toHaveCount(0);
  await page.getByLabel("Search").fill("#2053");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row")).toHaveCount(2);
  await follow(address);

  const customer = page.url();
  await signIn(page, desk.url, desk.rival.email);
  expect((await page.goto(customer))?.status()).toBe(404);
});
