import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import type { Proposal, ReplyPayload } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { insertProposal } from "@/lib/approvals/insert-proposal";
import { asSeenAt } from "@/lib/approvals/warnings";
import type { Person } from "@/lib/auth/actor";
import { rowId, seenRevision, typedText } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { replySubject } from "./draft-reply";

/** There is no field for a recipient. */
export const replyInput = z.object({ ticketId: rowId, seenRevision, body: typedText(20_000) });

export function proposeReply(person: Person, input: z.infer<typeof replyInput>): Promise<Proposal<ReplyPayload>> {
  return inWorkspace(person, async (tx) => {
    const ticket = asSeenAt(await lockTicket(tx, input.ticketId), input.seenRevision);
    if (!ticket.customerEmail || ticket.status === "automatic") {
      throw new Refusal("conflict", "This ticket has nobody to reply to.", { reason: "no_recipient" });
    }
    const workspace = await loadWorkspace(tx);
    const subject = replySubject(ticket, workspace);
    const payload: ReplyPayload = { action: "reply", to: ticket.customerEmail, subject, body: untrusted(input.body) };
    return insertProposal(tx, person, {
      ticket,
      payload,
      decision: "confirm",
      rule: "to_customer",
      rules: workspace.rules,
      now: new Date(),
    });
  });
}
