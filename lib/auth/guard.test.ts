import { expect, test } from "vitest";
import { declineProposal } from "@/lib/approvals/decline-proposal";
import { getTicket } from "@/lib/tickets/view-ticket";
import { CUSTOMER } from "@/test/samples";
import { APRON, approve, GRINDER, newShop } from "@/test/shop";
import { createKey } from "./create-key";
import { findKey, findSession } from "./directory";
import { guard } from "./guard";
import { setRole } from "./members";
import { can } from "./permissions";
import { openSession } from "./sessions";

test("another workspace's admin cannot read a ticket", async () => {
  const [shop, rival] = [await newShop(), await newShop()];
  const ticketId = await shop.receive({ text: APRON });
  await expect(getTicket(rival.admin, ticketId)).rejects.toMatchObject({ code: "not_found" });
});

test("neither a viewer nor another workspace's admin can decide a proposal", async () => {
  const shop = await newShop();
  const { id } = await shop.propose(APRON);
  const decline = (person) =>
    guard(person, { tool: "decline_proposal", permission: "proposal:decide" }, () =>
      declineProposal(person, { proposalId: id, reason: "No" }),
    );
  await expect(decline(shop.viewer)).rejects.toMatchObject({ code: "forbidden" });
  await expect(decline((await newShop()).admin)).rejects.toMatchObject({ code: "not_found" });
});

test("a refusal is logged although its transaction rolled back", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(GRINDER);
  const attempt = (person) =>
    guard(person, { tool: "approve_proposal", permission: "proposal:decide" }, () => approve(person, proposal));
  await expect(attempt(shop.viewer)).rejects.toThrow();
  await expect(attempt(shop.agent)).rejects.toThrow();
  expect((await shop.rows()).audit.filter(({ tool }) => tool === "approve_proposal")).toMatchObject([
    { principal: `member:${shop.viewer.memberId}`, decision: "denied", reason: "forbidden" },
    { principal: `member:${shop.agent.memberId}`, decision: "denied", reason: "self_approval" },
  ]);
});

test("every step of a refund is logged, with no content", async () => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  await shop.runJobs();
  await declineProposal(shop.agent, { proposalId: (await shop.propose(GRINDER)).id, reason: "A private remark" });
  const { audit } = await shop.rows();
  expect(audit.slice(1, 9).map(({ tool, decision }) => `${tool} ${decision}`)).toEqual([
    "ingest_message allowed",
    "read_ticket succeeded",
    "triage_ticket allowed",
    "propose_refund confirm",
    "approve_proposal approved",
    "reserve_refund allowed",
    "execute_refund allowed",
    "execute_refund succeeded",
  ]);
  expect(JSON.stringify(audit)).not.toMatch(new RegExp(`apron|private|Dana|${CUSTOMER}`, "i"));
});

test("a change of role reaches an open session and a key at once", async () => {
  const { admin, system } = await newShop();
  const [session, key] = [await openSession(admin), await createKey(system, admin.memberId, ["import"])];
  expect(can(await findKey(key), "order:import")).toBe(true);
  await setRole(system, admin.memberId, "viewer");
  expect(await findSession(session)).toMatchObject({ role: "viewer" });
  expect(can(await findKey(key), "order:import")).toBe(false);
});
