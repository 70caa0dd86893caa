import { expect, test } from "vitest";
import { setRole } from "@/lib/auth/members";
import { proposeByHand, refundEditorInput } from "@/lib/refunds/propose-by-hand";
import { settings } from "@/lib/runtime/settings";
import { rawSql } from "@/test/database";
import { order } from "@/test/samples";
import { APRON } from "@/test/shop";
import { APRON_2, newStripeShop, TOTAL } from "@/test/stripe/shop";

const attempts = ({ account }) => account.requests.filter(({ params }) => params.reason);

test("a refund goes to the order's payment with its amount, our id and the stored key", async () => {
  const shop = await newStripeShop();
  const { id, refund, draft } = await shop.queue();
  expect(await shop.work()).toEqual([]);

  const { idempotencyKey, ...row } = await refund();
  expect(row).toMatchObject({ status: "succeeded", providerReference: shop.account.refunds[0].id });
  const [{ params, headers }] = attempts(shop);
  expect(params).toEqual({
    payment_intent: shop.charge.payment_intent,
    amount: "3800",
    reason: "requested_by_customer",
    "metadata[countersign_refund]": id,
  });
  expect(headers["idempotency-key"]).toBe(idempotencyKey);
  expect(headers).not.toHaveProperty("x-stripe-client-telemetry");
  expect((await shop.rows()).ledger).toEqual([]);
  expect(await draft()).toContain("We have sent a refund of $38.00");
});

test("an order may name the charge instead of the PaymentIntent", async () => {
  const shop = await newStripeShop({ charged: { id: "py_1" }, ordered: { payment: "py_1" } });
  await (await shop.queue()).execute();
  expect(shop.paid()).toEqual([3800]);
});

test.each([
  ["JPY", 381, 38],
  ["ISK", 38_100, 3800],
  ["UGX", 38_100, 3800],
  ["HUF", 38_100, 3800],
  ["MGA", 381, 38],
  ["KWD", 381_000, 38_000],
])("38 of 381 %s is sent in Stripe's units", async (currency, amount_captured, sent) => {
  const shop = await newStripeShop({
    charged: { currency: currency.toLowerCase(), amount_captured },
    ordered: { currency },
  });
  await (await shop.queue()).execute();
  expect(shop.paid()).toEqual([sent]);
});

test.each([
  ["KWD", "1.005"],
  ["MGA", "1.50"],
])("an amount that Stripe cannot move is not proposed: %s %s", async (currency, goodwill) => {
  const shop = await newStripeShop({ ordered: { currency } });
  const ids = { ticketId: await shop.receive({ text: "Hello" }), orderId: (await shop.rows()).orders[1].id };
  expect(await proposeByHand(shop.admin, refundEditorInput.parse({ ...ids, goodwill }))).toMatchObject({
    rule: "amount_step",
  });
});

test("an order that was not paid through Stripe is denied at once, and never reaches the ledger", async () => {
  const shop = await newStripeShop();
  await expect(shop.propose(APRON)).rejects.toThrow("has no Stripe payment reference");
  expect(await shop.runJobs()).toEqual([]);
});

test.each([
  ["payment_not_found", { ordered: { payment: "pi_ofAnotherAccount" } }],
  ["payment_not_found", { charged: { captured: false } }],
  ["currency_mismatch", { charged: { currency: "eur" } }],
  ["amount_mismatch", { charged: { amount_captured: TOTAL + 1 } }],
  ["amount_mismatch", { charged: { amount_captured: TOTAL - 1 } }],
  ["disputed", {}, ({ account, charge }) => account.dispute(charge)],
  ["refunded_outside", {}, ({ account, charge }) => account.refund(charge, 3800)],
])("Stripe is asked before paying: %s %j", async (cancelReason, options, meanwhile = () => {}) => {
  const shop = await newStripeShop(options);
  const { refund, execute } = await shop.queue();
  meanwhile(shop);
  await execute();
  expect(await refund()).toMatchObject({ status: "cancelled", cancelReason });
  expect(attempts(shop)).toEqual([]);
});

test("an approver who has lost the role causes no call to Stripe", async () => {
  const shop = await newStripeShop();
  const { execute } = await shop.queue();
  await setRole(shop.system, shop.admin.memberId, "viewer");
  shop.account.requests = [];
  await execute();
  expect(shop.account.requests).toEqual([]);
});

test("while Stripe is down a refund stays queued, and reconciliation pays it afterwards", async () => {
  const shop = await newStripeShop();
  const { refund } = await shop.queue();
  shop.account.down = true;
  expect(await shop.work()).toHaveLength(1);
  expect(await refund()).toMatchObject({ status: "reserved" });
  shop.account.down = false;
  await shop.reconcile();
  expect(shop.paid()).toEqual([3800]);
});

test.for(["timeout_paid", "timeout_unpaid", "500_paid", "500_unpaid", "rate_limit"])(
  "after %s the amount stays reserved, and a retry with the key pruned pays once",
  async (fault, { onTestFinished }) => {
    const shop = await newStripeShop();
    const { refund, execute } = await shop.queue();
    const { STRIPE_TIMEOUT_SECONDS } = settings();
    onTestFinished(() => Object.assign(settings(), { STRIPE_TIMEOUT_SECONDS }));
    settings().STRIPE_TIMEOUT_SECONDS = 1;
    shop.account.faults = [fault];
    await expect(execute()).rejects.toThrow();
    expect(await refund()).toMatchObject({ status: "unknown" });
    expect(await shop.balance()).toMatchObject({ reserved: 3800 });

    shop.account.idempotency.clear();
    await execute();
    expect(shop.paid()).toEqual([3800]);
    expect(await refund()).toMatchObject({ status: "succeeded" });
  },
);

test("a replayed 500 neither releases the amount nor changes the key", async () => {
  const shop = await newStripeShop();
  const { refund, execute } = await shop.queue();
  shop.account.faults = ["500_unpaid"];
  for (let run = 0; run < 3; run++) await expect(execute()).rejects.toMatchObject({ statusCode: 500 });
  expect(await refund()).toMatchObject({ status: "unknown" });
  expect(shop.paid()).toEqual([]);
});

test("a stuck refund that the owner makes by hand is not sent again, and is released a day later", async () => {
  const shop = await newStripeShop();
  const { refund, execute } = await shop.queue();
  shop.account.faults = ["500_unpaid"];
  await shop.work();
  shop.account.refund(shop.charge, 3800);
  shop.account.idempotency.clear();
  await execute();
  expect(await refund()).toMatchObject({ status: "unknown" });

  await rawSql(
    "update refunds set sent_at = now() - interval '25 hours' where workspace_id = $1",
    shop.admin.workspaceId,
  );
  await execute();
  expect(await refund()).toMatchObject({ status: "failed", providerReason: "never_made" });
  expect(shop.paid()).toEqual([3800]);
  expect(await shop.balance()).toMatchObject({ refunded: 3800, reserved: 0 });
});

test("workers that send at the same moment pay once", async () => {
  const shop = await newStripeShop();
  const { refund, execute } = await shop.queue();
  const waiting = [];
  shop.account.watch = (moment, call) =>
    `${moment} ${call}` === "before POST refunds" &&
    new Promise((resolve) => waiting.push(resolve) === 4 && waiting.map((go) => go()));
  await Promise.allSettled(Array.from({ length: 4 }, execute));
  expect(attempts(shop)).toHaveLength(4);
  expect(shop.paid()).toEqual([3800]);
  expect(await refund()).toMatchObject({ status: "succeeded" });
});

test.each([
  ["balance_insufficient", ({ account }) => account.faults.push("balance_insufficient")],
  ["charge_disputed", ({ account, charge }) => account.dispute(charge)],
  ["charge_already_refunded", ({ account, charge }) => account.refund(charge)],
])("Stripe's refusal %s fails the refund and releases it", async (providerReason, atTheLastMoment) => {
  const shop = await newStripeShop();
  const { refund, execute } = await shop.queue();
  shop.account.watch = (moment, call) => `${moment} ${call}` === "before POST refunds" && atTheLastMoment(shop);
  await execute();
  expect(await refund()).toMatchObject({ status: "failed", providerReason });
  expect(await shop.balance()).toMatchObject({ reserved: 0 });
});

test("a queued refund that was moved to the ledger in the database pays nothing", async () => {
  const shop = await newStripeShop();
  const { id, refund } = await shop.queue(APRON_2);
  await rawSql("update refunds set account_id = null where id = $1", id);
  expect(await shop.runJobs()).toEqual([]);
  expect(await refund()).toMatchObject({ cancelReason: "bad_signature" });
});

test("the provider is part of what was signed", async () => {
  const shop = await newStripeShop();
  const { id, proposal } = await shop.queue();
  await rawSql("update refunds set account_id = null where id = $1", id);
  await rawSql(`set session_replication_role = replica;
    update proposals set payload = payload - 'account' where id = '${proposal.id}';
    reset session_replication_role`);
  expect(await shop.runJobs()).toEqual([]);
});

test("an order pointed at another payment in the database after its approval pays nothing", async () => {
  const shop = await newStripeShop();
  const { refund, execute } = await shop.queue();
  const other = shop.account.pay(TOTAL);
  await rawSql("update orders set payment_reference = $2 where id = $1", (await refund()).orderId, other.id);
  await execute();
  expect(attempts(shop)).toEqual([]);
  expect(await refund()).toMatchObject({ cancelReason: "order_changed" });
});

test("an order that names another order's payment by its charge is not refunded", async () => {
  const shop = await newStripeShop();
  await shop.load(order({ number: "#3003", payment: shop.charge.id }));
  await (await shop.queue(APRON_2.replace("2002", "3003"))).execute();
  expect(attempts(shop)).toEqual([]);
  expect((await shop.rows()).refunds).toMatchObject([{ cancelReason: "payment_not_found" }]);
});

test("a key that may no longer refund keeps the amount reserved, and each attempt is logged with its cause", async () => {
  const shop = await newStripeShop();
  const { refund } = await shop.queue();
  shop.account.keys.set(shop.account.secretKey, ["POST refunds"]);
  await shop.work();
  await shop.reconcile();
  expect(await refund()).toMatchObject({ status: "unknown", providerReason: "permission_missing" });
  const logged = (await shop.rows()).audit.filter(({ tool }) => tool === "execute_refund");
  expect(logged.map(({ reason }) => reason)).toEqual(["submitting", "unknown", "submitting", "unknown"]);
});

test("a refund at Stripe with our id and another amount is not taken for ours", async () => {
  const shop = await newStripeShop();
  const { id, refund, execute } = await shop.queue();
  shop.account.faults = ["rate_limit"];
  await shop.work();
  shop.account.refund(shop.charge, 100, { metadata: { countersign_refund: id } });
  await execute();
  expect(await refund()).toMatchObject({ status: "unknown", providerReference: null });
});
