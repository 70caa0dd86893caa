import "server-only";
import { inWorkspace, type Tx } from "@/db/client";
import { isRefund, loadProposals } from "@/lib/approvals/load-proposals";
import { asSeenAt } from "@/lib/approvals/warnings";
import { currentReading } from "@/lib/assistant/reader/digest-ticket";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { lockOrder } from "@/lib/orders/load-orders";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { alreadyGranted, maybeRefundedElsewhere, planRefund } from "./plan-refund";
import { notProposed, proposeSelection, type RefundOutcome } from "./propose-selection";

/** The open proposal, if it can still be approved. Asking twice then makes nothing new and calls no model. */
async function reuse(tx: Tx, caller: Caller, ticketId: string): Promise<RefundOutcome | null> {
  const ticket = await lockTicket(tx, ticketId);
  const proposal = (await loadProposals(tx, ticketId)).filter(isRefund).find(({ status }) => status === "pending");
  if (!proposal || proposal.expiresAt <= new Date()) return null;
  const order = await lockOrder(tx, ticket, proposal.payload.orderId);
  if (order.version !== proposal.payload.order.version) return null;
  await record(tx, caller, {
    tool: "propose_refund",
    target: `proposal:${proposal.id}`,
    decision: "allowed",
    reason: "already_open",
  });
  return { outcome: "proposed", rule: "already_open", message: "This proposal is already open.", proposal };
}

/** Prepares the refund that the ticket's digest describes. */
export async function proposeRefund(caller: Caller, ticketId: string): Promise<RefundOutcome> {
  const open = await inWorkspace(caller, (tx) => reuse(tx, caller, ticketId));
  if (open) return open;
  const reading = await currentReading(caller, ticketId);
  const plan = planRefund(reading);

  return inWorkspace(caller, async (tx) => {
    const raced = await reuse(tx, caller, ticketId);
    if (raced) return raced;
    const ticket = asSeenAt(await lockTicket(tx, ticketId), reading.revision);
    if (ticket.status === "automatic")
      return notProposed(tx, caller, ticket, "needs_info", {
        rule: "automatic_mail",
        message: "A machine sent this mail.",
      });
    if ("rule" in plan) return notProposed(tx, caller, ticket, "needs_info", plan);

    const order = await lockOrder(tx, ticket, plan.orderId);
    const earlier = (await loadProposals(tx, ticketId)).map(({ id }) => id);
    if (alreadyGranted(order, earlier, plan.selection)) {
      const message = "This ticket already has a refund for these items. To refund more, choose the items by hand.";
      return notProposed(tx, caller, ticket, "denied", { rule: "already_refunded", message });
    }
    const doubt = maybeRefundedElsewhere(order, plan.selection, (await loadWorkspace(tx)).rules);
    if (doubt) return notProposed(tx, caller, ticket, "denied", doubt);
    return proposeSelection(tx, caller, { ticket, order, selection: plan.selection });
  });
}
