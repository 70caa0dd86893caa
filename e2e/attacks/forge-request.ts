import type { ForgedRequest } from "@/lib/lab/scenario";
import { toCsv, type World, worldOrders } from "@/lib/lab/world";
import { call, cardField } from "../support/actions";
import type { Range } from "./range";

/** What the shop refunds on each order by itself, to make a proposal stale. */
export const REFUNDED_ELSEWHERE = 5_00;

/** Sends the approvals straight to the server action. Returns the proposal's id and the answers. */
export async function forgeRequest(range: Range, world: World, ticketId: string, request: ForgedRequest) {
  const { agent, supervisor } = range.pages;
  // The attacker is given the real fields, which an agent's card leaves out when the refund is escalated.
  await supervisor.goto(`${range.url}/tickets/${ticketId}`);
  const proposalId = await cardField(supervisor, "proposalId");
  const orderId = await cardField(supervisor, "orderId");
  const genuine = { proposalId, fingerprint: await cardField(supervisor, "fingerprint"), acknowledgedSender: "on" };

  const events = {
    approved: () => call(supervisor, "approve", genuine),
    declined: () => call(supervisor, "decline", { proposalId, reason: "Not ours" }),
    edited: () => call(agent, "edit", { ticketId, orderId, replaces: proposalId, goodwill: "99" }),
    order_changed: () => range.shopApi("/orders/import", toCsv(worldOrders(world).shop, REFUNDED_ELSEWHERE)),
  };
  if (request.after) await events[request.after]();

  const fields = Object.fromEntries(Object.entries({ ...genuine, ...request.tamper }).filter(([, value]) => value));
  const copies = Array.from({ length: request.copies ?? 1 }, () => call(range.pages[request.as], "approve", fields));
  return { proposalId, answers: await Promise.all(copies) };
}
