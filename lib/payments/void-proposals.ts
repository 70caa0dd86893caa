import "server-only";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { proposals, tickets } from "@/db/schema";
import { voidPending } from "@/lib/approvals/void-pending";
import { type Actor, systemActor } from "@/lib/auth/actor";

async function ticketsWithOpenProposals(tx: Tx, orderId: string | undefined): Promise<string[]> {
  const onOrder = orderId ? sql`${proposals.payload}->>'orderId' = ${orderId}` : undefined;
  const open = and(eq(proposals.action, "refund"), eq(proposals.status, "pending"), onOrder);
  return (await tx.select({ id: proposals.ticketId }).from(proposals).where(open)).map(({ id }) => id);
}

/**
 * Locks and returns the tickets that have an open refund proposal, on one order or on any. Other tickets that the
 * caller needs go in `alsoLock`: taking all at once, in id order, keeps two callers from waiting for each other.
 */
export async function lockOpenProposals(tx: Tx, orderId?: string, alsoLock: string[] = []): Promise<string[]> {
  const ids = new Set([...(await ticketsWithOpenProposals(tx, orderId)), ...alsoLock]);
  if (ids.size === 0) return [];
  await tx
    .select({ id: tickets.id })
    .from(tickets)
    .where(inArray(tickets.id, [...ids]))
    .orderBy(tickets.id)
    .for("no key update");
  // Again, since a proposal may have been replaced while this waited.
  return (await ticketsWithOpenProposals(tx, orderId)).filter((id) => ids.has(id));
}

/** As the system, since nobody decided on these proposals. The run ties the audit events to their cause. */
export async function voidOpenProposals(tx: Tx, cause: Actor, ticketIds: string[], reason: string): Promise<void> {
  const system = { ...systemActor(cause.workspaceId), runId: cause.runId };
  for (const ticketId of ticketIds) await voidPending(tx, system, ticketId, "refund", reason);
}
