import "server-only";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { messages, type Ticket, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { hasConversation } from "@/lib/replies/propose-reply";
import { Refusal } from "@/lib/runtime/refusal";
import { lockTicket, ticketIdInput } from "@/lib/tickets/load-ticket";

export const seenTicketInput = ticketIdInput.extend({ seenRevision: z.coerce.number().int() });

type SeenTicket = z.infer<typeof seenTicketInput>;

/** A person vouches only for mail that they have seen. */
export async function lockAsSeen(tx: Tx, { ticketId, seenRevision }: SeenTicket): Promise<Ticket> {
  const ticket = await lockTicket(tx, ticketId);
  if (!hasConversation(ticket))
    throw new Refusal("conflict", "This ticket has no conversation of its own.", { reason: "no_conversation" });
  if (ticket.revision !== seenRevision)
    throw new Refusal("conflict", "The ticket has changed. Read it, then try again.", { reason: "newer_mail" });
  return ticket;
}

/** It covers the messages so far. The next one without proof makes the ticket unverified again. */
export function confirmCustomer(person: Person, input: SeenTicket): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const { id, customerEmail } = await lockAsSeen(tx, input);
    if (!customerEmail) throw new Refusal("conflict", "This ticket has no customer yet.", { reason: "no_recipient" });
    await tx
      .update(messages)
      .set({ confirmed: true })
      .where(and(eq(messages.ticketId, id), eq(messages.kind, "message")));
    await tx.update(tickets).set({ senderUnverified: false }).where(eq(tickets.id, id));
    const target = `ticket:${id}`;
    await record(tx, person, {
      tool: "set_customer",
      target,
      args: customerEmail,
      decision: "allowed",
      reason: "confirmed",
    });
  });
}
