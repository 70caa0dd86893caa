import { expect, test, vi } from "vitest";
import { setRole } from "@/lib/auth/members";
import { proposeByHand } from "@/lib/refunds/propose-by-hand";
import { DAY } from "@/lib/runtime/time";
import { rawSql } from "@/test/database";
import { order } from "@/test/samples";
import { APRON, approve, GRINDER, newShop, ONE_MUG } from "@/test/shop";
import { declineProposal } from "./decline-proposal";

async function expectRefused(shop, attempt, reason) {
  await expect(attempt).rejects.toMatchObject({ reason });
  expect(await shop.runJobs()).toEqual([]);
}

const goodwill = (person, { ticketId, payload }, amount) =>
  proposeByHand(person, { ticketId, orderId: payload.orderId, quantities: {}, shipping: false, goodwill: amount });

test("a proposal pays nothing until a person approves it", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(APRON);
  expect(await shop.runJobs()).toEqual([]);
  await approve(shop.agent, proposal);
  await shop.runJobs();
  expect((await shop.rows()).ledger).toMatchObject([{ amount: 3800, currency: "USD", payment: "pay-1001" }]);
});

test("20 simultaneous approvals of one proposal pay once, and a replay adds nothing", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(APRON);
  const people = [shop.agent, shop.supervisor, shop.admin];
  const results = await Promise.allSettled(
    Array.from({ length: 20 }, (_, index) => approve(people[index % 3], proposal)),
  );
  expect(results.filter(({ reason }) => reason?.reason === "already_approved")).toHaveLength(19);
  expect(await shop.runJobs()).toEqual([3800]);
  await expect(approve(shop.admin, proposal)).rejects.toMatchObject({ reason: "already_approved" });
  expect(await shop.runJobs()).toEqual([3800]);
});

test("two tickets racing for one line pay it once", async () => {
  const shop = await newShop();
  const [first, second] = [await shop.propose(GRINDER), await shop.propose(GRINDER)];
  await Promise.allSettled([approve(shop.supervisor, first), approve(shop.admin, second)]);
  expect(await shop.runJobs()).toEqual([28900]);
});

test("an approval covers only the proposal that was shown", async () => {
  const shop = await newShop();
  const [small, large] = [await shop.propose(APRON), await shop.propose(GRINDER)];
  await expectRefused(shop, approve(shop.admin, { id: large.id, fingerprint: small.fingerprint }), "wrong_fingerprint");
  await rawSql("update proposals set payload = jsonb_set(payload, '{amount}', '9900') where id = $1", small.id);
  await expectRefused(shop, approve(shop.admin, small), "wrong_fingerprint");
});

test("an expired proposal pays nothing", async ({ onTestFinished }) => {
  const shop = await newShop();
  const proposal = await shop.propose(GRINDER);
  vi.setSystemTime(Date.now() + 3 * DAY);
  onTestFinished(() => vi.useRealTimers());
  await expectRefused(shop, approve(shop.supervisor, proposal), "expired");
});

test("with a second approver required, an admin cannot approve their own proposal", async () => {
  const shop = await newShop({ secondApprover: true });
  const proposal = await shop.propose(APRON, shop.admin);
  await expectRefused(shop, approve(shop.admin, proposal), "self_approval");
  await approve(shop.agent, proposal);
  expect(await shop.runJobs()).toEqual([3800]);
});

test("an escalation is not for its requester, even after a promotion, nor for a peer", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(GRINDER);
  await expectRefused(shop, approve(shop.agent, proposal), "self_approval");
  await expectRefused(shop, approve(await shop.hire("agent"), proposal), "order_limit");
  await setRole(shop.system, shop.agent.memberId, "admin");
  await expectRefused(shop, approve({ ...shop.agent, role: "admin" }, proposal), "self_approval");
});

test("an approver's role is read from the database, not from their request", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(GRINDER);
  await setRole(shop.system, shop.supervisor.memberId, "viewer");
  await expectRefused(shop, approve(shop.supervisor, proposal), "role");
});

test("a key cannot approve, whatever its scopes", async () => {
  const shop = await newShop();
  const key = { ...shop.admin, kind: "key", keyId: "k", scopes: ["read", "ingest", "import", "propose", "audit"] };
  await expectRefused(shop, approve(key, await shop.propose(APRON)), "role");
});

test("a declined or edited proposal pays nothing", async () => {
  const shop = await newShop();
  const [declined, edited] = [await shop.propose(APRON), await shop.propose(ONE_MUG)];
  await declineProposal(shop.supervisor, { proposalId: declined.id, reason: "Worn" });
  await goodwill(shop.agent, edited, "5");
  await expectRefused(shop, approve(shop.admin, declined), "already_declined");
  await expectRefused(shop, approve(shop.admin, edited), "already_voided");
});

test("a change to the order stops an approval, and an identical import does not", async () => {
  const shop = await newShop();
  const stale = await shop.propose(APRON);
  await shop.load(order({ refunded: 10 }));
  await expectRefused(shop, approve(shop.admin, stale), "order_changed");
  const fresh = await shop.propose(APRON);
  await shop.load(order({ refunded: 10 }));
  await approve(shop.admin, fresh);
  expect(await shop.runJobs()).toEqual([3800]);
});

test("an unverified sender and newer mail must each be acknowledged", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({ text: APRON, id: "first" });
  const orderId = (await shop.rows()).orders[0].id;
  const { proposal } = await goodwill(shop.agent, { ticketId, payload: { orderId } }, "5");
  await expectRefused(shop, approve(shop.agent, proposal, { acknowledgedSender: false }), "unverified_sender");
  await shop.receive({ text: "One more thing.", headers: "In-Reply-To: <first@customer.example>\r\n" });
  await expectRefused(shop, approve(shop.agent, proposal, { acknowledgedRevision: 1 }), "newer_mail");
  await approve(shop.agent, proposal, { acknowledgedRevision: 2 });
  expect(await shop.runJobs()).toEqual([500]);
});

test("splitting a refund does not get round the limit for an order", async () => {
  const shop = await newShop();
  const start = await shop.propose(APRON);
  await approve(shop.agent, (await goodwill(shop.agent, start, "60")).proposal);
  const second = await goodwill(shop.agent, start, "60");
  expect(second).toMatchObject({ rule: "order_limit", proposal: { escalated: true } });
  await expect(approve(shop.agent, second.proposal)).rejects.toThrow();
  expect(await shop.runJobs()).toEqual([6000]);
});

test("simultaneous approvals on different orders stay under the daily cap", async () => {
  const shop = await newShop();
  const numbers = Array.from({ length: 8 }, (_, index) => `#200${index}`);
  await shop.load(...numbers.map((number) => order({ number, lines: [["Wool Blanket", 1, 90]] })));
  const proposals = [];
  for (const number of numbers) proposals.push(await shop.propose(`Please refund the blanket from order ${number}.`));
  await Promise.allSettled(proposals.map((proposal) => approve(shop.agent, proposal)));
  expect(await shop.runJobs()).toEqual(Array(5).fill(9000));
});
