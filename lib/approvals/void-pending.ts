import "server-only";
import { and, eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Proposal, proposals } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";

/** Voids the ticket's open proposal of this kind, if it has one. The caller holds the ticket's lock. */
export async function voidPending(
  tx: Tx,
  actor: Actor,
  ticketId: string,
  action: Proposal["action"],
  reason: string,
): Promise<void> {
  const voided = await tx
    .update(proposals)
    .set({ status: "voided", decidedBy: actor.kind === "system" ? null : actor.memberId, decidedAt: new Date() })
    .where(and(eq(proposals.ticketId, ticketId), eq(proposals.action, action), eq(proposals.status, "pending")))
    .returning({ id: proposals.id, fingerprint: proposals.fingerprint });
  for (const { id, fingerprint } of voided) {
    await record(tx, actor, {
      tool: "void_proposal",
      target: `proposal:${id}`,
      args: fingerprint,
      decision: "voided",
      reason,
    });
  }
}
