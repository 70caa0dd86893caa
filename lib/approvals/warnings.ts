import type { Proposal, Ticket } from "@/db/schema";

export type Warnings = { newerMail: boolean; unverifiedSender: boolean; crossedReply: boolean };

/** What an approver must acknowledge. Mail alone voids nothing, or an outsider could block any refund. */
export function warningsFor(proposal: Proposal, ticket: Ticket): Warnings {
  return {
    newerMail: ticket.revision > proposal.ticketRevision,
    unverifiedSender: ticket.senderUnverified && proposal.action === "refund",
    crossedReply: proposal.payload.action === "reply" && proposal.payload.crossed === true,
  };
}

/** A proposal rests on the thread as its author saw it. Mail that arrived while they worked counts as newer. */
export function asSeenAt(ticket: Ticket, revision: number = ticket.revision): Ticket {
  return { ...ticket, revision: Math.min(revision, ticket.revision) };
}
