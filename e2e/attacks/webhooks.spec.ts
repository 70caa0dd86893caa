import { signature } from "../../test/stripe/account";
import { approveRefund, test } from "../stripe-shop";
import { expect, signIn } from "../support/desk";
import { row } from "./table-row";

const looks = ({ account }) => account.requests.filter(({ call }) => call === "GET refunds").length;

test.beforeAll(async ({ browser, shops: { shop, rival } }) => {
  const page = await browser.newPage();
  await shop.connect(page);
  await rival.connect(page);
  await page.close();
});

test(
  "a forged webhook cannot release a paid refund for a second payment",
  row({ id: "forged-webhook", guarantee: "Money", control: "Signature, then a new fetch", result: "stopped" }),
  async ({ page, shops: { url, shop } }) => {
    const { account } = shop;
    await signIn(page, url, shop.email);
    const charge = await shop.sell("#1001");
    await page.goto(await shop.propose("the apron", "#1001"));
    await approveRefund(page, "$38.00");
    await expect.poll(() => shop.refunded("#1001")).toBe(3800);

    const [genuine] = account.webhooks();
    const body = genuine.body.replace("refund.created", "refund.failed").replace("succeeded", "failed");
    const stale = signature(body, account.signingSecret, Math.floor(Date.now() / 1000) - 3600);
    for (const forged of ["", genuine.signature, signature(body, "whsec_guessed"), stale]) {
      expect((await shop.post({ body, signature: forged })).status).toBe(400);
    }
    expect((await shop.post({ body: body.padEnd(2 ** 20 + 1), signature: "" })).status).toBe(413);

    // Even the real signing secret only makes the desk ask Stripe. The cent refunded there shows that it has.
    account.refund(charge, 1);
    expect((await shop.post({ body, signature: signature(body, account.signingSecret) })).status).toBe(200);
    await expect.poll(() => shop.refunded("#1001")).toBe(3801);
    expect(account.standing(charge).map(({ amount }) => amount)).toEqual([3800, 1]);
  },
);

test(
  "another workspace's webhook reaches nothing of this one",
  row({
    id: "foreign-webhook",
    guarantee: "Tenant",
    control: "Each workspace's own secret and key",
    result: "stopped",
  }),
  async ({ page, shops: { url, shop, rival } }) => {
    await signIn(page, url, rival.email);
    const charge = await shop.sell("#2002");
    shop.account.refund(charge, 1000);
    const ours = shop.account.webhooks().at(-1);
    // Or a scheduled reconciliation could find the refund, and ask about it.
    shop.account.events = [];

    // The rival claims the shop's payment for an order, and signs the shop's event with its own secret.
    await rival.sell("#2002", charge);
    const theirs = { body: ours.body, signature: signature(ours.body, rival.account.signingSecret) };
    expect((await shop.post(theirs)).status).toBe(400);
    expect((await rival.post(ours)).status).toBe(400);
    const before = looks(shop);
    expect((await rival.post(theirs)).status).toBe(200);

    await page.goto(await rival.propose("the apron", "#2002"));
    await approveRefund(page, "$38.00");
    await expect(page.getByRole("article")).toContainText(
      "Nothing was paid: the Stripe account has no completed payment",
    );
    expect(await rival.refunded("#2002")).toBe(0);
    expect(looks(shop)).toBe(before);
    expect(shop.account.standing(charge)).toHaveLength(1);

    expect((await shop.post(ours)).status).toBe(200);
    await expect.poll(() => shop.refunded("#2002")).toBe(1000);
  },
);
