import { expect, test } from "vitest";
import { inWorkspace } from "@/db/client";
import { loadRefundedOrders } from "@/lib/customers/refunded-orders";
import { viewCustomer } from "@/lib/customers/view-customer";
import { proposeReply } from "@/lib/replies/propose-reply";
import { rawSql } from "@/test/database";
import { CUSTOMER, order } from "@/test/samples";
import { approve } from "@/test/shop";
import { backwardsTwice } from "@/test/stripe/account";
import { APRON_2, MUG_2, newStripeShop, TOTAL } from "@/test/stripe/shop";
import { viewConnection } from "./accounts";
import { reconcileAll } from "./reconcile";
import { syncPayment } from "./sync-payment";

async function refunded(newRefunds = { status: "succeeded" }) {
  const shop = await newStripeShop();
  shop.account.newRefunds = newRefunds;
  const queued = await shop.queue();
  await shop.work();
  shop.account.newRefunds = { status: "succeeded" };
  return { shop, ...queued, atStripe: shop.account.refunds[0] };
}

test("a webhook that comes before the API's reply makes no second refund, and is not undone by the reply", async () => {
  const shop = await newStripeShop();
  const { execute } = await shop.queue();
  shop.account.watch = async (moment, call) => {
    if (`${moment} ${call}` !== "after POST refunds") return;
    shop.account.settle(shop.account.refunds[0], "failed", "declined");
    await shop.hear();
  };
  await execute();
  expect((await shop.rows()).refunds).toMatchObject([{ status: "failed", providerReason: "declined" }]);
  expect(await shop.balance()).toMatchObject({ left: TOTAL });
});

test.each([
  ["pending", "is being processed"],
  ["requires_action", "needs some details from you"],
])("a %s refund stays reserved until Stripe finishes it", async (status, wording) => {
  const { shop, refund, draft, atStripe } = await refunded({ status });
  expect(await refund()).toMatchObject({ status });
  expect(await shop.balance()).toMatchObject({ refunded: 0, reserved: 3800 });
  expect(await draft()).toContain(wording);

  shop.account.settle(atStripe, "succeeded");
  await shop.hear(backwardsTwice);
  expect(await shop.balance()).toMatchObject({ refunded: 3800, reserved: 0 });
});

test.each(["failed", "canceled"])("a refund %s after the customer was told reopens the ticket", async (status) => {
  const { shop, proposal, refund, view, draft, atStripe } = await refunded();
  await approve(shop.agent, await proposeReply(shop.agent, { ticketId: proposal.ticketId, body: "Refunded." }));
  expect((await view()).ticket.status).toBe("answered");

  shop.account.settle(atStripe, status);
  await shop.hear(backwardsTwice);
  expect(await refund()).toMatchObject({ status: "failed" });
  expect((await view()).ticket.status).toBe("open");
  expect(await draft()).toContain("did not go through");
  expect((await shop.rows()).audit.filter(({ reason }) => reason === "failed")).toHaveLength(1);

  await (await shop.queue()).execute();
  expect(shop.paid()).toEqual([3800]);
});

test("a slow answer from Stripe does not undo a newer one", async () => {
  const { shop, refund, atStripe } = await refunded();
  const { orderId } = await refund();
  shop.account.watch = async (moment, call) => {
    if (`${moment} ${call}` !== "after GET refunds" || atStripe.status === "failed") return;
    shop.account.settle(atStripe, "failed");
    await syncPayment(shop.system, orderId);
  };
  await syncPayment(shop.system, orderId);
  expect(await refund()).toMatchObject({ status: "failed" });
});

test("our refund is still ours after its metadata is edited, and a copy of it is not", async () => {
  const { shop, atStripe } = await refunded();
  shop.account.refund(shop.charge, 3800, { metadata: atStripe.metadata });
  atStripe.metadata = {};
  await shop.hear();
  expect((await shop.rows()).refunds).toMatchObject([{ providerReference: atStripe.id }]);
  expect(await shop.balance()).toMatchObject({ refunded: 7600 });
});

test("a dashboard refund voids the order's open proposals and no others, and is given back if it fails", async () => {
  const shop = await newStripeShop();
  await shop.load(order({ number: "#3003", payment: shop.account.pay(TOTAL).id }));
  const [stale, other] = [await shop.propose(APRON_2), await shop.propose(APRON_2.replace("2002", "3003"))];
  const byHand = shop.account.refund(shop.charge, 1000);
  await shop.hear(backwardsTwice);
  expect(await shop.balance()).toMatchObject({ refunded: 1000, left: TOTAL - 1000 });
  await expect(approve(shop.admin, stale)).rejects.toMatchObject({ reason: "already_voided" });
  await approve(shop.admin, other);

  shop.account.settle(byHand, "failed");
  await shop.hear();
  expect(await shop.balance()).toMatchObject({ refunded: 0 });
});

test.each([[["hear", 48]], [[48, "hear"]], [[38, "hear", 48]], [[10, "hear", 48]], [["hear", 10, 48]], [["hear", 38]]])(
  "our 38 and the dashboard's 10 come to 48 after news and exports in the order %j",
  async (steps) => {
    const { shop } = await refunded();
    shop.account.refund(shop.charge, 1000);
    for (const step of steps) await (step === "hear" ? shop.hear() : shop.exportOrder({ refunded: step }));
    expect(await shop.balance()).toMatchObject({ refunded: 4800 });
  },
);

test("a dashboard refund shows among the customer's refunds", async () => {
  const shop = await newStripeShop();
  shop.account.refund(shop.charge, 1000);
  await shop.hear();
  const refundedOrders = await inWorkspace(shop.admin, (tx) => loadRefundedOrders(tx, [CUSTOMER], 5));
  expect(refundedOrders).toMatchObject([{ order: { number: "#2002" } }]);
  const { totals } = await viewCustomer(shop.admin, refundedOrders[0].order.id, { limit: 5 });
  expect(totals).toMatchObject([{ refunded: 1000 }]);
});

test("a refund that only the export knows of counts on top of Stripe's", async () => {
  const { shop } = await refunded();
  await shop.exportOrder({ refunded: 5 });
  await shop.hear();
  expect(await shop.balance()).toMatchObject({ refunded: 4300 });
});

test("a ledger refund that the shop then paid in Stripe's dashboard counts once", async () => {
  const shop = await newStripeShop({ connected: false });
  await (await shop.queue()).execute();
  shop.account.refund(shop.charge, 3800);
  shop.account.refund(shop.charge, 500);
  await shop.connect();
  await shop.work();
  expect(await shop.balance()).toMatchObject({ refunded: 4300 });
});

test("a dispute blocks refunds for as long as Stripe says so, and an inquiry does not", async () => {
  const shop = await newStripeShop();
  const open = await shop.propose(APRON_2);
  const dispute = shop.account.dispute(shop.charge);
  await shop.hear();
  await expect(approve(shop.admin, open)).rejects.toMatchObject({ reason: "already_voided" });
  await expect(shop.propose(APRON_2)).rejects.toThrow("is disputed");

  shop.account.closeDispute(dispute, "won");
  shop.account.dispute(shop.charge, "warning_needs_response");
  await shop.hear(backwardsTwice);
  await (await shop.queue(MUG_2)).execute();
  expect(shop.paid()).toEqual([2400]);
});

test("scheduled reconciliation finds what no webhook reported, past the first page of events and of refunds", async () => {
  const { shop, refund, atStripe } = await refunded();
  shop.account.settle(atStripe, "failed");
  for (let count = 0; count < 120; count++) shop.account.refund(shop.charge, 1);
  for (let count = 0; count < 120; count++) shop.account.refund(shop.account.pay(100));
  await reconcileAll();
  expect(await shop.work()).toEqual([]);
  await rawSql("delete from pgboss.job where name = 'reconcile'");
  expect(await refund()).toMatchObject({ status: "failed" });
  expect(await shop.balance()).toMatchObject({ refunded: 120 });
});

test("reconciliation reports an outage, and afterwards asks again what a webhook's job could not", async () => {
  const shop = await newStripeShop();
  shop.account.refund(shop.charge, 1000);
  shop.account.events = [];
  shop.account.down = true;
  await shop.hear();
  await shop.reconcile();
  expect(await viewConnection(shop.admin)).toMatchObject({ trouble: "unreachable" });

  shop.account.down = false;
  await shop.reconcile();
  expect(await viewConnection(shop.admin)).toMatchObject({ trouble: null });
  expect(await shop.balance()).toMatchObject({ refunded: 1000 });
});

test("after a gap longer than Stripe keeps events, reconciliation asks about every known payment", async () => {
  const { shop, refund, atStripe } = await refunded();
  shop.account.settle(atStripe, "failed");
  shop.account.events = [];
  await rawSql(
    "update payment_accounts set reconciled_at = now() - interval '40 days' where workspace_id = $1",
    shop.admin.workspaceId,
  );
  await shop.reconcile();
  expect(await refund()).toMatchObject({ status: "failed" });
});

test("reconciliation reads every event since its last run, however long ago", async () => {
  const shop = await newStripeShop();
  shop.account.refund(shop.charge, 1000);
  for (const event of shop.account.events) event.created -= 86_400;
  const sql = "update payment_accounts set reconciled_at = now() - interval '2 days' where workspace_id = $1";
  await rawSql(sql, shop.admin.workspaceId);
  await shop.reconcile();
  expect(await shop.balance()).toMatchObject({ refunded: 1000 });
});

test("refunds of a payment in another currency do not count against the order", async () => {
  const shop = await newStripeShop({ charged: { currency: "eur" } });
  shop.account.refund(shop.charge, 1000);
  await shop.hear();
  expect(await shop.balance()).toMatchObject({ refunded: 0 });
});
