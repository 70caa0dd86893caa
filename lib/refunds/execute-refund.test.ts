import { expect, test, vi } from "vitest";
import { setRole } from "@/lib/auth/members";
import { proposeReply } from "@/lib/replies/propose-reply";
import { DAY } from "@/lib/runtime/time";
import { rawSql } from "@/test/database";
import { order } from "@/test/samples";
import { APRON, approve, GRINDER, newShop } from "@/test/shop";
import { executeRefund } from "./execute-refund";
import { ledger } from "./ledger";

async function queued() {
  const shop = await newShop();
  const proposal = await shop.propose(GRINDER);
  await approve(shop.supervisor, proposal);
  return { shop, proposal, refund: (await shop.rows()).refunds[0] };
}

async function expectCancelled(shop, cancelReason) {
  expect(await shop.runJobs()).toEqual([]);
  const { refunds, audit } = await shop.rows();
  expect(refunds).toMatchObject([{ status: "cancelled", cancelReason }]);
  expect(audit.at(-1)).toMatchObject({ tool: "execute_refund", decision: "denied", reason: cancelReason });
}

test("approving queues one job, which holds ids only", async () => {
  const { refund } = await queued();
  const jobs = await rawSql(
    "select data from pgboss.job where name = 'execute-refund' and data->>'id' = $1",
    refund.id,
  );
  expect(jobs).toEqual([{ data: { workspaceId: refund.workspaceId, id: refund.id } }]);
});

test("workers racing on one refund pay once", async () => {
  const { shop, refund } = await queued();
  await Promise.all(Array.from({ length: 8 }, () => executeRefund(shop.system, refund.id)));
  expect(await shop.runJobs()).toEqual([28900]);
});

test("an approver who loses the role before the job runs pays nothing, and the amount is released", async () => {
  const { shop } = await queued();
  await setRole(shop.system, shop.supervisor.memberId, "agent");
  await expectCancelled(shop, "approver_lost_authority");
  await approve(shop.admin, await shop.propose(GRINDER));
  expect(await shop.runJobs()).toEqual([28900]);
});

test("an approval that expires in the queue pays nothing", async ({ onTestFinished }) => {
  const { shop } = await queued();
  vi.setSystemTime(Date.now() + 3 * DAY);
  onTestFinished(() => vi.useRealTimers());
  await expectCancelled(shop, "expired");
});

test("a queued refund whose amount was altered pays nothing", async () => {
  const { shop, refund } = await queued();
  await rawSql("update refunds set amount = 30000 where id = $1", refund.id);
  await expectCancelled(shop, "bad_signature");
});

test("an approval written straight into the database pays nothing", async () => {
  const shop = await newShop();
  const { id, workspaceId, payload } = await shop.propose(GRINDER);
  const admin = shop.admin.memberId;
  await rawSql(
    "update proposals set status = 'approved', decided_by = $2, decided_at = now(), signature = fingerprint where id = $1",
    id,
    admin,
  );
  await rawSql(
    `insert into refunds (workspace_id, id, proposal_id, order_id, approved_by, amount, currency, lines, shipping)
     values ($1, gen_random_uuid(), $2, $3, $4, 28900, 'USD', '[]', 0)`,
    ...[workspaceId, id, payload.orderId, admin],
  );
  await expectCancelled(shop, "bad_signature");
});

test("a queued refund that the shop has meanwhile made itself pays nothing", async () => {
  const { shop } = await queued();
  await shop.load(order({ refunded: 289 }));
  await expectCancelled(shop, "order_changed");
});

test("a later, larger refund on the order does not cancel an agent's earlier one", async () => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  await approve(shop.supervisor, await shop.propose(GRINDER));
  expect(await shop.runJobs()).toEqual([3800, 28900]);
});

test("when the provider's answer is lost, the amount stays reserved and the retry pays nothing more", async () => {
  const { shop, refund } = await queued();
  const paysThenFails = (worker, payout) => ledger(worker, payout).then(() => Promise.reject(new Error("timeout")));
  await expect(executeRefund(shop.system, refund.id, paysThenFails)).rejects.toThrow("timeout");
  expect((await shop.rows()).refunds).toMatchObject([{ status: "unknown" }]);

  await setRole(shop.system, shop.supervisor.memberId, "viewer");
  expect(await shop.runJobs()).toEqual([28900]);
  expect((await shop.rows()).refunds).toMatchObject([{ status: "succeeded" }]);
});

test("a cancelled refund voids the reply that was about to promise it", async () => {
  const { shop, proposal } = await queued();
  const reply = await proposeReply(shop.agent, { ticketId: proposal.ticketId, body: "Your refund is approved." });
  await setRole(shop.system, shop.supervisor.memberId, "viewer");
  await shop.runJobs();
  await expect(approve(shop.agent, reply)).rejects.toMatchObject({ reason: "already_voided" });
});
