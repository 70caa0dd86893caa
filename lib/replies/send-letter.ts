import "server-only";
import { eq } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import {
  contacts,
  type ForwardPayload,
  messages,
  outbox,
  type Proposal,
  type ReplyPayload,
  type Ticket,
  tickets,
} from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import { lockSources } from "@/lib/knowledge/sources";
import { loadSmtpServer } from "@/lib/outbox/smtp-server";
import { Refusal } from "@/lib/runtime/refusal";

/** The only way into the outbox. With no mail server the mail is held, and connecting one later does not send it. */
async function post(
  tx: Tx,
  sender: Person,
  proposal: Proposal<ReplyPayload | ForwardPayload>,
  messageId?: string,
): Promise<void> {
  const { action, to, subject, body } = proposal.payload;
  const mail = { proposalId: proposal.id, ticketId: proposal.ticketId, messageId, recipient: to, subject, body };
  const delivery = (await loadSmtpServer(tx)) && ({ state: "queued", dueAt: new Date() } as const);
  const { id } = only(
    await tx
      .insert(outbox)
      .values({ ...mail, ...delivery })
      .returning({ id: outbox.id }),
  );
  if (delivery) await enqueue(tx, sender, "send-mail", [id], delivery.dueAt);
  await record(tx, sender, {
    tool: `send_${action}`,
    target: `ticket:${proposal.ticketId}`,
    args: proposal.fingerprint,
    decision: "succeeded",
    reason: "in_outbox",
  });
}

/** The reply's half of an approval. */
export async function sendReply(
  tx: Tx,
  sender: Person,
  ticket: Ticket,
  proposal: Proposal<ReplyPayload>,
): Promise<void> {
  const { to, body, sources } = proposal.payload;
  if (to !== ticket.customerEmail) {
    throw new Refusal("conflict", "A reply goes to the ticket's customer only.", { reason: "wrong_recipient" });
  }
  if (!(await lockSources(tx, sources))) {
    throw new Refusal("conflict", "An article behind this draft has changed.", { reason: "source_changed" });
  }
  const message = only(
    await tx
      .insert(messages)
      .values({ ticketId: ticket.id, author: "support", kind: "message", text: body })
      .returning({ id: messages.id }),
  );
  await post(tx, sender, proposal, message.id);
  await tx.update(tickets).set({ status: "answered", lastMessageAt: new Date() }).where(eq(tickets.id, ticket.id));
}

/** A forward does not join the thread, so its note can never reach a reply's drafter. */
export async function sendForward(tx: Tx, sender: Person, proposal: Proposal<ForwardPayload>): Promise<void> {
  const [contact] = await tx.select().from(contacts).where(eq(contacts.id, proposal.payload.contactId));
  if (contact?.email !== proposal.payload.to) {
    throw new Refusal("conflict", "This address is no longer a contact.", { reason: "wrong_recipient" });
  }
  await post(tx, sender, proposal);
}
