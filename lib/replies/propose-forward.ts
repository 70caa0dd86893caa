import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import type { ForwardPayload, Proposal } from "@/db/schema";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import { insertProposal } from "@/lib/approvals/insert-proposal";
import type { Caller } from "@/lib/auth/actor";
import { loadContact } from "@/lib/contacts/contacts";
import { assertSameCustomer } from "@/lib/mail/requester/same-customer";
import { rowId, typedText } from "@/lib/runtime/inputs";
import { loadThread, lockTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { subjectFor } from "./draft-reply";
import { forwardBody } from "./forward-body";

export const DEFAULT_NOTE = "Could you take a look at this, please?";

/** It takes a contact, never an address. */
export const forwardInput = z.object({ ticketId: rowId, contactId: rowId, note: typedText(5000) });

export function proposeForward(
  caller: Caller,
  input: { ticketId: string; seenRevision?: number; contactId: string; note: string | Untrusted },
): Promise<Proposal<ForwardPayload>> {
  return inWorkspace(caller, async (tx) => {
    const ticket = await lockTicket(tx, input.ticketId);
    await assertSameCustomer(tx, { id: input.ticketId, revision: input.seenRevision ?? ticket.revision });
    const contact = await loadContact(tx, input.contactId);
    const workspace = await loadWorkspace(tx);
    const note = typeof input.note === "string" ? untrusted(input.note) : input.note;
    const payload: ForwardPayload = {
      action: "forward",
      contactId: contact.id,
      to: contact.email,
      subject: subjectFor("Fwd", ticket, workspace),
      note,
      body: forwardBody(note, ticket, await loadThread(tx, ticket.id), workspace),
    };
    const { rules } = workspace;
    return insertProposal(tx, caller, {
      ticket,
      payload,
      decision: "confirm",
      rule: "to_contact",
      rules,
      now: new Date(),
    });
  });
}
