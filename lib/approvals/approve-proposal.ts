import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { type Proposal, proposals, type Ticket } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { lockMember } from "@/lib/auth/members";
import { can } from "@/lib/auth/permissions";
import { wake } from "@/lib/jobs/queue";
import { reserveRefund } from "@/lib/refunds/reserve-refund";
import { sendForward, sendReply } from "@/lib/replies/send-letter";
import { checkbox, rowId, seenRevision } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { isForward, isRefund, isReply } from "./load-proposals";
import { lockPendingProposal } from "./lock-proposal";
import { fingerprint, sign } from "./signature";
import { warningsFor } from "./warnings";

/** No amount, order or recipient: an approval can only point at what was proposed. */
export const approveInput = z.object({
  proposalId: rowId,
  fingerprint: z.string().max(100),
  acknowledgedSender: checkbox,
  acknowledgedRevision: seenRevision,
  acknowledgedReply: checkbox.optional(),
});

type ApproveInput = z.infer<typeof approveInput>;

function checkTerms(proposal: Proposal, ticket: Ticket, input: ApproveInput, now: Date): void {
  const refuse = (reason: string, message: string): never => {
    throw new Refusal("conflict", message, { reason });
  };
  if (input.fingerprint !== fingerprint(proposal))
    refuse("wrong_fingerprint", "This is not the proposal that you were shown.");
  if (proposal.expiresAt <= now) refuse("expired", "This proposal has expired.");
  const warnings = warningsFor(proposal, ticket);
  if (warnings.newerMail && input.acknowledgedRevision !== ticket.revision) {
    refuse("newer_mail", "The customer has written since. Read the new mail, then tick the box.");
  }
  if (warnings.crossedReply && !input.acknowledgedReply) {
    refuse("crossed_reply", "Another reply went out while this one was written. Read it, then tick the box.");
  }
  if (warnings.unverifiedSender && !input.acknowledgedSender) {
    refuse("unverified_sender", "The sender is not verified. Tick the box to go ahead.");
  }
}

/** The one gate for money and mail. Everything in it commits together, or nothing does. */
export async function approveProposal(person: Person, input: ApproveInput): Promise<Proposal["action"]> {
  const action = await inWorkspace(person, async (tx) => {
    const { proposal, ticket } = await lockPendingProposal(tx, input.proposalId);
    const approver = { ...person, role: (await lockMember(tx, person.memberId)).role };
    if (!can(approver, "proposal:decide"))
      throw new Refusal("forbidden", "Your role cannot approve.", { reason: "role" });
    const now = new Date();
    checkTerms(proposal, ticket, input, now);

    const decision = {
      decidedBy: approver.memberId,
      decidedAt: now,
      signature: sign(proposal, approver.memberId, now),
    };
    await tx
      .update(proposals)
      .set({ status: "approved", ...decision })
      .where(eq(proposals.id, proposal.id));
    const target = `proposal:${proposal.id}`;
    await record(tx, approver, { tool: "approve_proposal", target, args: proposal.fingerprint, decision: "approved" });

    if (isRefund(proposal)) await reserveRefund(tx, approver, ticket, proposal);
    if (isReply(proposal)) await sendReply(tx, approver, ticket, proposal);
    if (isForward(proposal)) await sendForward(tx, approver, proposal);
    return proposal.action;
  });
  wake("execute-refund");
  return action;
}
