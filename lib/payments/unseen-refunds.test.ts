import { expect, test } from "vitest";
import { approve } from "@/test/shop";
import { APRON_2, MUG_2, newStripeShop, TOTAL } from "@/test/stripe/shop";

const minutesAgo = (minutes) => ({ created: Math.floor(Date.now() / 1000) - minutes * 60 });

test("a dashboard refund below an exported store credit still voids the open proposal", async () => {
  const shop = await newStripeShop();
  await shop.exportOrder({ refunded: 50 });
  const proposal = await shop.propose(APRON_2, shop.admin);
  shop.account.refund(shop.charge, 3800);
  await shop.hear();
  await expect(approve(shop.admin, proposal)).rejects.toMatchObject({ reason: "already_voided" });
});

test("and stops an approved one, with no webhook", async () => {
  const shop = await newStripeShop();
  await shop.exportOrder({ refunded: 50 });
  const { execute, refund } = await shop.queue();
  shop.account.refund(shop.charge, 3800);
  await execute();
  expect(shop.paid()).toEqual([3800]);
  expect(await refund()).toMatchObject({ cancelReason: "refunded_outside" });
});

test("a dashboard refund that looks like a ledger refund's payment stops an approved one", async () => {
  const shop = await newStripeShop({ connected: false });
  shop.account.refund(shop.charge, 2400, minutesAgo(10));
  await (await shop.queue(MUG_2)).execute();
  await shop.connect();
  await shop.work();
  expect(await shop.balance()).toMatchObject({ refunded: 4800 });

  const { execute } = await shop.queue(MUG_2);
  shop.account.refund(shop.charge, 2400);
  await execute();
  expect(shop.paid()).toEqual([2400, 2400]);
});

test.each([38, 381])("an export that shows %i refunded stops a refund that Stripe has not taken", async (refunded) => {
  const shop = await newStripeShop();
  const { refund } = await shop.queue();
  shop.account.faults = ["rate_limit"];
  await shop.work();
  await shop.exportOrder({ refunded });
  await shop.reconcile();
  expect(shop.paid()).toEqual([]);
  expect(await refund()).toMatchObject({ status: "unknown" });
});

test("an old dashboard refund that nobody had reported stops it", async () => {
  const shop = await newStripeShop();
  shop.account.refund(shop.charge, 1000, minutesAgo(600));
  await (await shop.queue()).execute();
  expect(shop.paid()).toEqual([1000]);
});

test.each([
  ["Stripe had reported", 0, (shop) => shop.hear()],
  ["the export had shown", 600, (shop) => shop.exportOrder({ refunded: 10 })],
])("a dashboard refund that %s stops nothing", async (_, age, learn) => {
  const shop = await newStripeShop();
  shop.account.refund(shop.charge, 1000, minutesAgo(age));
  await learn(shop);
  await (await shop.queue()).execute();
  expect(shop.paid()).toEqual([1000, 3800]);
});

test("an export that repeats our earlier refund stops nothing", async () => {
  const shop = await newStripeShop();
  await (await shop.queue()).execute();
  const { execute } = await shop.queue(MUG_2);
  await shop.exportOrder({ refunded: 38 });
  await execute();
  expect(shop.paid()).toEqual([3800, 2400]);
});

test("a dashboard refund that fails after the export repeated it is owed again", async () => {
  const shop = await newStripeShop();
  const byHand = shop.account.refund(shop.charge, TOTAL);
  await shop.hear();
  await shop.exportOrder({ refunded: 381 });
  shop.account.settle(byHand, "failed");
  await shop.hear();
  await shop.exportOrder({ refunded: 381 });
  await (await shop.queue()).execute();
  expect(shop.paid()).toEqual([3800]);
});
