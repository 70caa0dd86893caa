import "server-only";
import { inWorkspace } from "@/db/client";
import { DEMO_ORDERS } from "@/db/demo/orders";
import type { DemoStage } from "@/db/demo/types";
import { approveProposal } from "@/lib/approvals/approve-proposal";
import { currentReading } from "@/lib/assistant/reader/digest-ticket";
import type { Person } from "@/lib/auth/actor";
import { lockOrder } from "@/lib/orders/load-orders";
import { upsertOrders } from "@/lib/orders/upsert-orders";
import { planRefund } from "@/lib/refunds/plan-refund";
import { proposeSelection } from "@/lib/refunds/propose-selection";
import { after, DAY } from "@/lib/runtime/time";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { demoOrder } from "./seed-sandbox";

/** Works a demo ticket part of the way, through the same policy and approval code as a person's clicks. */
export async function stageTicket(agent: Person, ticketId: string, stage: DemoStage): Promise<void> {
  const plan = planRefund(await currentReading(agent, ticketId));
  if ("rule" in plan) throw new Error("A staged demo ticket must be a clear refund request.");

  const { proposal } = await inWorkspace(agent, async (tx) => {
    const ticket = await lockTicket(tx, ticketId);
    const order = await lockOrder(tx, ticket, plan.orderId);
    const outcome = await proposeSelection(
      tx,
      agent,
      { ticket, order, selection: plan.selection },
      after(stage === "expired" ? -3 * DAY : 0),
    );
    if (stage === "order_changed") {
      // The shop refunds the shipping by itself, and its next export says so.
      const exported = DEMO_ORDERS.map(demoOrder).filter(({ number }) => number === order.number);
      await upsertOrders(
        tx,
        agent,
        exported.map((row) => ({ ...row, refunded: row.shipping })),
      );
    }
    return outcome;
  });

  if (proposal && stage === "refunded") {
    await approveProposal(agent, {
      proposalId: proposal.id,
      fingerprint: proposal.fingerprint,
      acknowledgedSender: true,
    });
  }
}
