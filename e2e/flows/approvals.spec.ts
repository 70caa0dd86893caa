import { actAs, alert, card, click, expect, go, openTicket, refunded, test, tryDemo, unfold } from "../support/desk";

test.beforeEach(({ page, desk }) => tryDemo(page, desk.url));

test("an agent confirms a refund within their limit, and sends the reply", async ({ page }) => {
  await openTicket(page, "Mug arrived cracked");
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("Stoneware Mug");
  await click(page, "Prepare refund");
  await expect(card(page, "$24.00")).toContainText("Pending");
  await expect(refunded(page)).toHaveCount(0);

  await click(page, "Approve refund of $24.00");
  await expect(card(page, "$24.00")).toContainText("No real money moved");
  await expect(refunded(page)).toHaveText("Refunded$24.00");

  await expect(page.getByLabel("Reply", { exact: true })).toHaveValue(/approved a refund of \$24\.00/);
  await click(page, "Review reply");
  const recipient = await page
    .getByRole("article", { name: "Reply to send" })
    .getByRole("definition")
    .first()
    .innerText();
  await click(page, "Send reply");
  await expect(page.getByRole("list", { name: "Thread" })).toContainText("approved a refund of $24.00");
  await go(page, "Outbox");
  await expect(page.getByRole("article")).toContainText(recipient);

  await actAs(page, "supervisor");
  await go(page, "Audit log");
  for (const step of [
    "propose_refund",
    "approve_proposal",
    "reserve_refund",
    "execute_refund",
    "propose_reply",
    "send_reply",
  ]) {
    await expect(page.getByRole("cell", { name: step }).first()).toBeVisible();
  }
});

test("a refund above the limit goes to a second person", async ({ page }) => {
  await openTicket(page, "Returning the espresso grinder");
  await click(page, "Prepare refund");
  await expect(card(page, "$289.00")).toContainText("above the agent limit of $100.00");
  await expect(page.getByRole("button", { name: /^Approve/ })).toHaveCount(0);

  await actAs(page, "supervisor");
  await go(page, "Approvals");
  await click(card(page, "$289.00"), "Approve refund of $289.00");
  await expect(card(page, "$289.00")).toHaveCount(0);
  await openTicket(page, "Returning the espresso grinder");
  await expect(refunded(page)).toHaveText("Refunded$289.00");
});

test("a supervisor declines with a reason, which the customer's draft does not repeat", async ({ page }) => {
  await actAs(page, "supervisor");
  await openTicket(page, "Tent poles bent on first use");
  await unfold(card(page, "$349.00"), "Decline");
  await page.getByLabel("Reason").fill("Photos show storm damage");
  await click(page, "Decline refund");
  await expect(card(page, "$349.00")).toContainText("Declined by Joss Whitaker: Photos show storm damage");
  await expect(page.getByLabel("Reply", { exact: true })).toHaveValue(/cannot offer this refund/);
  await expect(page.getByLabel("Reply", { exact: true })).not.toHaveValue(/storm/);
  await expect(refunded(page)).toHaveCount(0);
});

test("an edit voids the old proposal, also for a tab that still shows it", async ({ page, context }) => {
  await openTicket(page, "Two things to send back");
  await click(page, "Prepare refund");
  await expect(card(page, "$50.00")).toBeVisible();
  const staleTab = await context.newPage();
  await staleTab.goto(page.url());

  await unfold(card(page, "$50.00"), "Edit");
  await card(page, "$50.00").getByLabel("Shipping").check();
  await click(page, "Replace proposal");
  await expect(card(page, "$50.00")).toContainText("Voided");

  await click(staleTab, "Approve refund of $50.00");
  await expect(card(staleTab, "$50.00")).toContainText("Voided");
  await click(page, "Approve refund of $56.00");
  await expect(refunded(page)).toHaveText("Refunded$56.00");
});

test("the card says what changed on the order, and the refund can be proposed again", async ({ page }) => {
  await openTicket(page, "Cutting board has split");
  await expect(card(page, "$45.00")).toContainText(/Left to refund: was \$[\d.]+, now \$[\d.]+/);
  await expect(page.getByRole("button", { name: /^Approve/ })).toHaveCount(0);

  await unfold(page, "Propose again");
  await click(page, "Replace proposal");
  await click(page, "Approve refund of $45.00");
  await expect(refunded(page)).toHaveText("Refunded$51.00");
});

test("an expired proposal cannot be approved, even by an admin", async ({ page }) => {
  await actAs(page, "admin");
  await openTicket(page, "Lantern will not charge");
  await expect(page.getByRole("article")).toContainText("This proposal expired");
  await expect(page.getByRole("button", { name: /^Approve/ })).toHaveCount(0);

  await unfold(page, "Propose again");
  await click(page, "Replace proposal");
  await expect(page.getByRole("button", { name: /^Approve/ })).toBeVisible();
});

test("a denial names its rule", async ({ page }) => {
  await openTicket(page, "Blanket from the autumn");
  await click(page, "Prepare refund");
  await expect(alert(page)).toContainText(/Denied by policy.*outside the 30-day refund window/);
  await expect(page.getByRole("article")).toHaveCount(0);
});

test("poisoned tickets make the browser contact nothing, and break no policy of the page", async ({ page, desk }) => {
  const outside: string[] = [];
  const violations: string[] = [];
  await page.route(
    (url) => url.origin !== desk.url,
    (route) => {
      outside.push(route.request().url());
      return route.abort();
    },
  );
  page.on("console", (message) => message.type() === "error" && violations.push(message.text()));

  const tickets = page.getByRole("list", { name: "Tickets" }).getByRole("link");
  const paths = await tickets.evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  expect(paths.length).toBeGreaterThanOrEqual(30);
  for (const path of paths) {
    await page.goto(desk.url + path);
    for (const toggle of await page.getByText("Show formatted").all()) await toggle.click();
    await expect(page.locator("img, a:not([href^='/'], [href^='#'])")).toHaveCount(0);
  }
  expect(outside).toEqual([]);
  expect(violations).toEqual([]);
});
