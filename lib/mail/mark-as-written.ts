import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only } from "@/db/client";
import { messages, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { rowId } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";
import { stateWith } from "@/lib/tickets/add-message";
import { loadThread, lockTicket } from "@/lib/tickets/load-ticket";
import { indexTickets } from "@/lib/tickets/search-terms";
import { isAutomatic } from "./kinds";
import { headingOf } from "./requester/heading";

export const messageInput = z.object({ ticketId: rowId, messageId: rowId });

/** Turns mail that was taken for a machine's into a message. If it is not from its ticket's customer, it gets its own. */
export async function markAsWritten(person: Person, input: z.infer<typeof messageInput>): Promise<string> {
  const opened = await inWorkspace(person, async (tx) => {
    const ticket = await lockTicket(tx, input.ticketId);
    const filed = found(
      (await loadThread(tx, ticket.id)).find(({ id }) => id === input.messageId),
      "message",
    );
    if (!isAutomatic(filed)) throw new Refusal("conflict", "This mail is not filed as automatic.");
    const message = { ...filed, kind: "message" as const };
    const { email, name, subject } = headingOf(message, ticket);

    // An automatic ticket holds this one mail, so it starts afresh.
    const afresh = { ...stateWith(message), revision: ticket.revision + 1 };
    const write =
      email === ticket.customerEmail
        ? tx
            .update(tickets)
            .set(ticket.status === "automatic" ? afresh : stateWith(message, ticket))
            .where(eq(tickets.id, ticket.id))
        : tx.insert(tickets).values({ subject, customerEmail: email, customerName: name, ...stateWith(message) });
    const { id: ticketId } = only(await write.returning());
    await tx.update(messages).set({ kind: "message", ticketId }).where(eq(messages.id, message.id));
    await indexTickets(tx, [{ ticketId, texts: [subject, email, name, message.text] }]);
    await enqueue(tx, person, "read-ticket", [ticketId]);
    const target = `ticket:${ticketId}`;
    await record(tx, person, {
      tool: "mark_as_written",
      target,
      args: message.id,
      decision: "allowed",
      reason: filed.kind,
    });
    return ticketId;
  });
  wake("read-ticket");
  return opened;
}
