import "server-only";
import { desc, eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type ForwardPayload, type Proposal, proposals, type RefundPayload, type ReplyPayload } from "@/db/schema";

export function isRefund(proposal: Proposal): proposal is Proposal<RefundPayload> {
  return proposal.payload.action === "refund";
}

export function isReply(proposal: Proposal): proposal is Proposal<ReplyPayload> {
  return proposal.payload.action === "reply";
}

export function isForward(proposal: Proposal): proposal is Proposal<ForwardPayload> {
  return proposal.payload.action === "forward";
}

export function isOpen({ status, expiresAt }: Proposal): boolean {
  return status === "pending" && expiresAt > new Date();
}

/** Newest first. */
export function loadProposals(tx: Tx, ticketId: string): Promise<Proposal[]> {
  return tx.select().from(proposals).where(eq(proposals.ticketId, ticketId)).orderBy(desc(proposals.id));
}
