import { readFileSync } from "node:fs";
import { backwardsTwice } from "../../test/stripe/account";
import { approveRefund, enterCredentials, test } from "../stripe-shop";
import { actAs, alert, card, click, expect, go, signIn, tryDemo, unfold } from "../support/desk";

test("a shop connects Stripe, pays a refund, and learns of a dashboard refund and a late failure", async ({
  page,
  shops: { url, shop },
}) => {
  const { account } = shop;
  const charge = await shop.sell("#1001");

  await test.step("connect", async () => {
    await signIn(page, url, shop.email);
    await go(page, "Settings");
    await page.getByRole("link", { name: "Payments" }).click();
    await expect(page.getByRole("main")).toContainText(shop.webhook);
    await enterCredentials(page, "sk_test_notAKeyOfTheStandIn", account.signingSecret);
    await expect(alert(page)).toContainText("Stripe does not accept the key");
    await enterCredentials(page, account.secretKey, account.signingSecret);
    await click(page, "Test connection");
    await expect(page.getByText("Stripe accepts the key.")).toBeVisible();
    await page.reload();
    expect(await page.content()).not.toMatch(/sk_test_|whsec_\w/);
  });

  const ticket = await shop.propose("the apron", "#1001");
  await test.step("approve, and be paid", async () => {
    await page.goto(ticket);
    await expect(card(page, "$38.00")).toContainText(`Stripe account ${account.id}, test mode`);
    await approveRefund(page, "$38.00");
    await expect(card(page, "$38.00")).toContainText("refunded through Stripe");
    expect(account.standing(charge)).toMatchObject([{ amount: 3800 }]);
    await click(page, "Review reply");
    await click(page, "Send reply");
    await expect(page.getByRole("list", { name: "Thread" })).toContainText("We have sent a refund of $38.00");
  });

  await test.step("a dashboard refund voids the open proposal", async () => {
    const second = await shop.propose("one mug", "#1001");
    account.refund(charge, 1000);
    await shop.deliver(backwardsTwice);
    await expect.poll(() => shop.refunded("#1001")).toBe(4800);
    await page.goto(second);
    await expect(card(page, "$24.00")).toContainText("Voided");
  });

  await test.step("reconciliation finds a late failure whose webhook was lost", async () => {
    account.settle(account.refunds[0], "failed", "expired_or_canceled_card");
    await go(page, "Refunds");
    await click(page, "Reconcile now");
    await expect(page.getByRole("row", { name: "#1001" })).toContainText("Failed");
    await page.goto(ticket);
    await expect(card(page, "$38.00")).toContainText("The refund failed: the card has expired");
    await expect(page.getByLabel("Reply", { exact: true })).toHaveValue(/did not go through/);
    await expect(page.getByRole("button", { name: "Prepare refund" })).toBeVisible();
    expect(await shop.refunded("#1001")).toBe(1000);
  });

  await test.step("filter and export", async () => {
    await go(page, "Refunds");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export CSV" }).click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toContain('"38.00","USD","failed","expired_or_canceled_card"');
    await page.getByLabel("Status").selectOption("Succeeded");
    await click(page, "Filter");
    await expect(page.getByText("No refund matches")).toBeVisible();
    await page.getByRole("link", { name: "Outside and disputes" }).click();
    await expect(page.getByRole("row", { name: "#1001" })).toContainText("$10.00");
  });

  await test.step("disconnect", async () => {
    await page.goto(`${url}/settings/payments`);
    await unfold(page, "Disconnect");
    await click(page, "Disconnect Stripe");
    await expect(page.getByText("Refunds go to the built-in ledger")).toBeVisible();
  });

  await test.step("a stranger and an agent cannot export, and a sandbox has no credentials form", async () => {
    await page.context().clearCookies();
    expect((await page.request.get(`${url}/refunds/export`)).status()).toBe(401);
    await tryDemo(page, url);
    expect((await page.request.get(`${url}/refunds/export`)).status()).toBe(403);
    await actAs(page, "admin");
    await page.goto(`${url}/settings/payments`);
    await expect(page.getByText("Payments are simulated here")).toBeVisible();
  });
});
