"use server";

import { approveInput, approveProposal } from "@/lib/approvals/approve-proposal";
import { declineInput, declineProposal } from "@/lib/approvals/decline-proposal";
import { action } from "@/lib/http/action";
import type { ActionResult } from "@/lib/http/action-result";
import { proposeByHand, refundEditorInput } from "@/lib/refunds/propose-by-hand";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import type { RefundOutcome } from "@/lib/refunds/propose-selection";
import { ticketIdInput } from "@/lib/tickets/load-ticket";

function explain({ outcome, message }: RefundOutcome): ActionResult {
  if (outcome === "proposed") return null;
  return outcome === "denied"
    ? { tone: "error", message: `Denied by policy. ${message}` }
    : { tone: "notice", message };
}

export const prepare = action(
  { tool: "propose_refund", permission: "refund:propose", input: ticketIdInput },
  (person, { ticketId }) => proposeRefund(person, ticketId).then(explain),
);

export const edit = action(
  { tool: "propose_refund", permission: "refund:propose", input: refundEditorInput },
  (person, input) => proposeByHand(person, input).then(explain),
);

export const approve = action(
  { tool: "approve_proposal", permission: "proposal:decide", input: approveInput },
  async (person, input) => {
    const approved = await approveProposal(person, input);
    return { tone: "ok", message: approved === "refund" ? "Refund approved." : `The ${approved} is in the outbox.` };
  },
);

export const decline = action(
  { tool: "decline_proposal", permission: "proposal:decide", input: declineInput },
  declineProposal,
);
