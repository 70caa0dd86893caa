import "server-only";
import { eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { messages, outbox, type Proposal, type ReplyPayload, type Ticket, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";

/** The reply's half of an approval, and the only writer of the outbox. */
export async function sendReply(
  tx: Tx,
  sender: Person,
  ticket: Ticket,
  proposal: Proposal<ReplyPayload>,
): Promise<void> {
  const { to, subject, body } = proposal.payload;
  if (to !== ticket.customerEmail) {
    throw new Refusal("conflict", "A reply goes to the ticket's customer only.", { reason: "wrong_recipient" });
  }
  await tx.insert(outbox).values({ proposalId: proposal.id, ticketId: ticket.id, recipient: to, subject, body });
  await tx.insert(messages).values({ ticketId: ticket.id, author: "support", kind: "message", text: body });
  await tx.update(tickets).set({ status: "answered", lastMessageAt: new Date() }).where(eq(tickets.id, ticket.id));
  const target = `ticket:${ticket.id}`;
  await record(tx, sender, {
    tool: "send_reply",
    target,
    args: proposal.fingerprint,
    decision: "succeeded",
    reason: "in_outbox",
  });
}
