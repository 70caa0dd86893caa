import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { digests, type Reading, type Ticket, tickets } from "@/db/schema";
import { INTENTS, PRIORITIES } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import type { Actor, Person } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";
import { lockTicket, ticketIdInput } from "./load-ticket";

type Labels = Pick<Ticket, "category" | "priority">;
export type TriageState = Labels & Pick<Ticket, "categoryChosen" | "priorityChosen" | "triageBefore">;

/** A ticket that neither the reader nor a person has worked on. */
export const UNTRIAGED: TriageState & Pick<Ticket, "assigneeId" | "tags" | "mergedInto"> = {
  category: null,
  priority: "normal",
  categoryChosen: false,
  priorityChosen: false,
  triageBefore: null,
  assigneeId: null,
  tags: [],
  mergedInto: null,
};

export const triageInput = ticketIdInput.extend({
  category: z.enum([...INTENTS, ""], "is not a category").transform((category) => category || null),
  priority: z.enum(PRIORITIES, "is not a priority"),
});

/** What a reading changes, if anything. It leaves alone whatever a person chose. */
export function triageFrom(
  { intent, priority }: Pick<Reading, "intent" | "priority">,
  state: TriageState,
): Partial<TriageState> | null {
  const next = {
    category: state.categoryChosen ? state.category : intent,
    priority: state.priorityChosen ? state.priority : priority,
  };
  if (next.category === state.category && next.priority === state.priority) return null;
  return { ...next, triageBefore: { category: state.category, priority: state.priority } };
}

/** Only a label that the person changed becomes theirs. The other still follows the reader. */
function chosen(state: TriageState, { category, priority }: Labels): TriageState {
  return {
    category,
    priority,
    categoryChosen: state.categoryChosen || category !== state.category,
    priorityChosen: state.priorityChosen || priority !== state.priority,
    triageBefore: null,
  };
}

async function save(tx: Tx, actor: Actor, id: string, change: Partial<TriageState>, reason: string): Promise<void> {
  await tx.update(tickets).set(change).where(eq(tickets.id, id));
  await record(tx, actor, { tool: "triage_ticket", target: `ticket:${id}`, args: change, decision: "allowed", reason });
}

/** The one thing that a model's answer changes without approval: two closed labels, on its own locked ticket. */
export async function applyTriage(tx: Tx, actor: Actor, ticket: Ticket, reading: Reading): Promise<void> {
  const change = triageFrom(reading, ticket);
  if (change) await save(tx, actor, ticket.id, change, "from_digest");
}

export function setTriage(person: Person, { ticketId, ...labels }: z.infer<typeof triageInput>): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const ticket = await lockTicket(tx, ticketId);
    await save(tx, person, ticket.id, chosen(ticket, labels), "chosen");
  });
}

/** Takes back the reader's last change. That is a choice too, so the next digest does not redo it. */
export function undoTriage(person: Person, ticketId: string): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const ticket = await lockTicket(tx, ticketId);
    if (!ticket.triageBefore) throw new Refusal("conflict", "There is nothing to undo.", { reason: "nothing_to_undo" });
    await save(tx, person, ticket.id, chosen(ticket, ticket.triageBefore), "undone");
  });
}

/** Hands both labels back to the reader, starting with the digest that is stored. */
export function releaseTriage(person: Person, ticketId: string): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const ticket = await lockTicket(tx, ticketId);
    const [digest] = await tx.select().from(digests).where(eq(digests.ticketId, ticket.id));
    const released = { categoryChosen: false, priorityChosen: false };
    const change = digest?.reading && triageFrom(digest.reading, { ...ticket, ...released });
    await save(tx, person, ticket.id, { ...released, ...change }, "released");
  });
}
