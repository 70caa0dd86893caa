import "server-only";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import type { Proposal, ReplyPayload, Ticket } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { insertProposal } from "@/lib/approvals/insert-proposal";
import { isReply, loadProposals } from "@/lib/approvals/load-proposals";
import { asSeenAt } from "@/lib/approvals/warnings";
import type { Caller, Person } from "@/lib/auth/actor";
import { assertSameCustomer, type Seen } from "@/lib/mail/requester/same-customer";
import { rowId, seenRevision, typedText } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { crossesReply } from "@/lib/tickets/crossed-replies";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { subjectFor } from "./draft-reply";

export type Draft = Pick<ReplyPayload, "body" | "draftedBy" | "sources" | "refundStatus" | "crossed">;

export const hasConversation = ({ status }: Ticket): boolean => status !== "automatic" && status !== "merged";

export function recipientOf(ticket: Ticket): string {
  if (ticket.customerEmail && hasConversation(ticket)) return ticket.customerEmail;
  throw new Refusal("conflict", "This ticket has nobody to reply to.", { reason: "no_recipient" });
}

/** Puts a draft on a card, addressed by code. The caller holds the ticket's lock. */
export async function proposeDraft(
  tx: Tx,
  caller: Caller,
  ticket: Ticket,
  draft: Draft,
  seen: Seen,
): Promise<Proposal<ReplyPayload>> {
  await assertSameCustomer(tx, seen);
  const workspace = await loadWorkspace(tx);
  return insertProposal(tx, caller, {
    ticket,
    payload: { ...draft, action: "reply", to: recipientOf(ticket), subject: subjectFor("Re", ticket, workspace) },
    decision: "confirm",
    rule: "to_customer",
    rules: workspace.rules,
    now: new Date(),
  });
}

/** There is no field for a recipient. `basedOn` is the proposal being edited. */
export const replyInput = z.object({
  ticketId: rowId,
  seenRevision,
  seenReplies: seenRevision,
  body: typedText(20_000),
  basedOn: rowId.optional(),
});

export function proposeReply(person: Person, input: z.infer<typeof replyInput>): Promise<Proposal<ReplyPayload>> {
  return inWorkspace(person, async (tx) => {
    const ticket = asSeenAt(await lockTicket(tx, input.ticketId), input.seenRevision);
    const earlier = input.basedOn ? (await loadProposals(tx, ticket.id)).filter(isReply) : [];
    // An edited draft still rests on the articles that it was written from.
    const { sources, refundStatus, crossed: was } = earlier.find(({ id }) => id === input.basedOn)?.payload ?? {};
    const crossed = was || (await crossesReply(tx, ticket.id, input.seenReplies));
    const draft = { body: untrusted(input.body), sources, refundStatus, crossed };
    return proposeDraft(tx, person, ticket, draft, { id: input.ticketId, revision: ticket.revision });
  });
}
