import "server-only";
import { desc, eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Proposal, proposals, type RefundPayload, type ReplyPayload } from "@/db/schema";

export function isRefund(proposal: Proposal): proposal is Proposal<RefundPayload> {
  return proposal.payload.action === "refund";
}

export function isReply(proposal: Proposal): proposal is Proposal<ReplyPayload> {
  return proposal.payload.action === "reply";
}

/** Newest first. */
export function loadProposals(tx: Tx, ticketId: string): Promise<Proposal[]> {
  return tx.select().from(proposals).where(eq(proposals.ticketId, ticketId)).orderBy(desc(proposals.id));
}
