import "server-only";
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { customerChanges, digests, type Message, messages, proposals, runs, type Ticket, tickets } from "@/db/schema";
import { voidPending } from "@/lib/approvals/void-pending";
import { chargeReading } from "@/lib/attachments/charge-reading";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { isUnverified } from "@/lib/mail/senders/is-unverified";
import { rowId } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";
import { addMessage } from "@/lib/tickets/add-message";
import { readTyped, ticketInput } from "@/lib/tickets/create-ticket";
import { loadThread, withMerged } from "@/lib/tickets/load-ticket";
import { indexTickets } from "@/lib/tickets/search-terms";
import { lockAsSeen, seenTicketInput } from "./confirm-customer";
import { headingOf } from "./heading";

/** `message` is the new customer's request, as staff checked it. `filesOf` is a message whose attachments are theirs. */
export const changeInput = seenTicketInput.extend({
  ...ticketInput.shape,
  message: z.string().trim().pipe(z.literal("")).or(ticketInput.shape.message).default(""),
  filesOf: rowId.optional(),
});

/** Sets aside what was said with anyone else, and brings back what was once said with this customer. */
async function sortThread(tx: Tx, ticket: Ticket, email: string): Promise<Message[]> {
  const sorted: Message[] = [];
  for (const message of await loadThread(tx, ticket.id)) {
    const heading = headingOf(message, ticket);
    const isTalk = message.kind === "message" || message.kind === "set_aside";
    const kind = isTalk ? (heading.email === email ? "message" : "set_aside") : message.kind;
    await tx.update(messages).set({ heading, kind }).where(eq(messages.id, message.id));
    sorted.push({ ...message, heading, kind });
  }
  return sorted;
}

/** An approved refund belongs to its order, and goes ahead. */
async function voidWork(tx: Tx, person: Person, ticketId: string): Promise<void> {
  for (const action of proposals.action.enumValues) await voidPending(tx, person, ticketId, action, "customer_changed");
  await tx.delete(digests).where(eq(digests.ticketId, ticketId));
  await tx.delete(runs).where(sql`${runs.ticketId} = any(${withMerged(ticketId)})`);
}

/** Nothing of the earlier conversation goes over to the new customer, not even its subject, unless staff put it in. */
export async function changeCustomer(person: Person, input: z.infer<typeof changeInput>): Promise<void> {
  const request = await readTyped(input);
  const { customerEmail } = input;
  if (input.message && input.filesOf) await chargeReading(person);
  await inWorkspace(person, async (tx) => {
    const ticket = await lockAsSeen(tx, input);
    const ticketId = ticket.id;
    if (ticket.customerEmail === customerEmail)
      throw new Refusal("conflict", "That is the ticket's customer already.", { reason: "same_customer" });
    const thread = await sortThread(tx, ticket, customerEmail);
    const restored = thread.filter(({ kind }) => kind === "message");
    if (!input.message && restored.length === 0)
      throw new Refusal("invalid_input", "Enter this customer's request, since the thread has no message of theirs.");
    await voidWork(tx, person, ticketId);

    const revision = ticket.revision + 1;
    const state = {
      customerEmail,
      customerName: request.fromName,
      subject: request.subject,
      revision,
      senderUnverified: restored.some(isUnverified),
    };
    const changed = only(await tx.update(tickets).set(state).where(eq(tickets.id, ticketId)).returning());
    await tx.insert(customerChanges).values({ ticketId, revision });
    await record(tx, person, {
      tool: "set_customer",
      target: `ticket:${ticketId}`,
      args: [ticket.customerEmail, customerEmail],
      decision: "allowed",
      reason: "changed",
    });

    if (input.message) {
      const source = input.filesOf
        ? found(
            thread.find(({ id }) => id === input.filesOf),
            "message",
          )
        : undefined;
      const files = source && { attachments: source.attachments, rawMailId: source.rawMailId };
      await addMessage(tx, person, { ...request, ...files, confirmed: true }, changed);
    } else await indexTickets(tx, [{ ticketId, texts: [request.subject, customerEmail, request.fromName] }]);
    await enqueue(tx, person, "read-ticket", [ticketId]);
  });
  wake("read-ticket");
}
