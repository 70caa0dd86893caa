import "server-only";
import { desc, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type ForwardPayload, type Proposal, proposals, type RefundPayload, type ReplyPayload } from "@/db/schema";

import type { Caller } from "@/lib/auth/actor";
import { withMerged } from "@/lib/tickets/load-ticket";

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

/** A key is never taken for its owner here, so a program cannot read or replace what a person wrote. */
export function isOwn({ requestedBy }: Proposal, caller: Caller): boolean {
  return caller.kind === "person" && requestedBy === caller.memberId;
}

/** Newest first, with those of any ticket that was merged into this one. */
export function loadProposals(tx: Tx, ticketId: string): Promise<Proposal[]> {
  return tx
    .select()
    .from(proposals)
    .where(sql`${proposals.ticketId} = any(${withMerged(ticketId)})`)
    .orderBy(desc(proposals.id));
}
