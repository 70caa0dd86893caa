import "server-only";
import { eq } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { type Proposal, proposals, type Refund, refunds, type Ticket, tickets } from "@/db/schema";
import { voidPending } from "@/lib/approvals/void-pending";
import { record, type Step } from "@/lib/audit/record";
import type { System } from "@/lib/auth/actor";
import { advanceOrderVersion } from "@/lib/orders/load-orders";
import { found } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { isReleased, type RefundStatus } from "./statuses";

export type LockedRefund = { refund: Refund; proposal: Proposal; ticket: Ticket };

/** A ticket's lock covers its refunds, as it does its proposals. */
export async function lockRefund(tx: Tx, id: string): Promise<LockedRefund> {
  const [row] = await tx
    .select({ proposal: proposals })
    .from(refunds)
    .innerJoin(proposals, eq(proposals.id, refunds.proposalId))
    .where(eq(refunds.id, id));
  const { proposal } = found(row, "refund");
  const ticket = await lockTicket(tx, proposal.ticketId);
  return { refund: only(await tx.select().from(refunds).where(eq(refunds.id, id))), proposal, ticket };
}

export type Move = Pick<Refund, "status"> &
  Partial<Pick<Refund, "cancelReason" | "providerReference" | "providerReason" | "sentAt">>;

const DECISIONS: Partial<Record<RefundStatus, Step["decision"]>> = {
  succeeded: "succeeded",
  unknown: "failed",
  failed: "failed",
  cancelled: "denied",
};

/** The only writer of a refund's status. */
export async function moveRefund(tx: Tx, worker: System, { refund, ticket }: LockedRefund, move: Move): Promise<void> {
  const moved = move.status !== refund.status;
  await tx
    .update(refunds)
    .set({ ...move, movedAt: moved ? new Date() : undefined })
    .where(eq(refunds.id, refund.id));
  if (!moved && !move.sentAt) return;

  if (isReleased(move) !== isReleased(refund)) {
    await tx.update(tickets).set({ status: "open" }).where(eq(tickets.id, ticket.id));
    // A reply that waits to be sent may promise this refund.
    await voidPending(tx, worker, ticket.id, "reply", `refund_${move.status}`);
    await advanceOrderVersion(tx, refund.orderId);
  }
  await record(tx, worker, {
    tool: "execute_refund",
    target: `refund:${refund.id}`,
    decision: DECISIONS[move.status] ?? "allowed",
    reason: move.cancelReason ?? move.status,
  });
}
