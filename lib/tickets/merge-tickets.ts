import "server-only";
import { eq, inArray, or } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { notes, proposals, type Ticket, tickets } from "@/db/schema";
import { PRIORITIES, WORK_STATUSES } from "@/db/vocabulary";
import { voidPending } from "@/lib/approvals/void-pending";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { MAX_THREAD_BYTES, MAX_THREAD_MESSAGES } from "@/lib/mail/limits";
import { rowId } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";
import { MAX_MERGED } from "./limits";
import { lockSelection, selectionInput } from "./lock-selection";
import { moveThreads } from "./move-threads";
import { MAX_NOTES } from "./notes";
import { joinTags } from "./tags";
import { threadSize } from "./thread-size";

/** `into` is the one of them that stays. Without it, the oldest does. */
export const mergeInput = z.object({ ticketIds: selectionInput(MAX_MERGED), into: rowId.optional() });

function checkOneCustomer(all: Ticket[]): void {
  const refuse = (reason: string, message: string): never => {
    throw new Refusal("conflict", message, { reason });
  };
  if (all.length < 2) refuse("too_few", "Select at least two tickets to merge.");
  if (all.some(({ status }) => status === "automatic")) refuse("automatic_mail", "Automatic mail cannot be merged.");
  const customers = new Set(all.map(({ customerEmail }) => customerEmail));
  if (customers.has(null)) refuse("no_address", "A ticket without a sender's address cannot be merged.");
  if (customers.size > 1) refuse("different_customers", "Only tickets of the same customer can be merged.");
}

async function checkFits(tx: Tx, ids: string[]): Promise<void> {
  const refuse = (limit: string): never => {
    throw new Refusal("too_large", `Together these tickets hold more than a ticket's ${limit}.`);
  };
  const size = await threadSize(tx, ids);
  if (size.messages > MAX_THREAD_MESSAGES) refuse(`${MAX_THREAD_MESSAGES} messages`);
  if (size.bytes > MAX_THREAD_BYTES) refuse(`${MAX_THREAD_BYTES / 2 ** 20} MB of text`);
  if ((await tx.$count(notes, inArray(notes.ticketId, ids))) > MAX_NOTES) refuse(`${MAX_NOTES} notes`);
}

/** The first ticket stays. It takes on every doubt about the others, and whatever work is left on them. */
function combine(all: Ticket[]): Partial<Ticket> {
  const byPeople = all.filter(({ priorityChosen }) => priorityChosen).map(({ priority }) => priority);
  const priority = PRIORITIES.findLast((level) => byPeople.includes(level));
  return {
    senderUnverified: all.some(({ senderUnverified }) => senderUnverified),
    hasHiddenText: all.some(({ hasHiddenText }) => hasHiddenText),
    // Above each one's own, so no digest is current and no page has seen it.
    revision: all.reduce((sum, { revision }) => sum + Math.max(revision, 1), 0),
    status: WORK_STATUSES.find((status) => all.some((ticket) => ticket.status === status)),
    lastMessageAt: new Date(Math.max(...all.map(({ lastMessageAt }) => lastMessageAt.getTime()))),
    assigneeId: all.find(({ assigneeId }) => assigneeId)?.assigneeId,
    tags: joinTags(...all.map(({ tags }) => tags)),
    ...(priority && { priority, priorityChosen: true, triageBefore: null }),
  };
}

/** Makes one ticket of several of a customer's, and returns its id. */
export async function mergeTickets(person: Person, { ticketIds, into }: z.infer<typeof mergeInput>): Promise<string> {
  const ticketId = await inWorkspace(person, async (tx) => {
    const all = await lockSelection(tx, ticketIds);
    checkOneCustomer(all);
    await checkFits(tx, ticketIds);
    const stays = into ? found(all.filter(({ id }) => id === into)[0], "selected ticket") : only(all);
    const others = all.filter((ticket) => ticket !== stays);
    const gone = others.map(({ id }) => id);

    // Each was proposed on part of the thread, and perhaps on a sender who no longer counts as verified.
    for (const { id } of all) {
      for (const action of proposals.action.enumValues) await voidPending(tx, person, id, action, "merged");
    }
    await moveThreads(tx, others, stays.id);
    await tx
      .update(tickets)
      .set({ status: "merged", mergedInto: stays.id, assigneeId: null, tags: [] })
      .where(or(inArray(tickets.id, gone), inArray(tickets.mergedInto, gone)));
    await tx
      .update(tickets)
      .set(combine([stays, ...others]))
      .where(eq(tickets.id, stays.id));

    for (const { id } of all) {
      const reason = id === stays.id ? "stays" : "merged";
      await record(tx, person, {
        tool: "merge_tickets",
        target: `ticket:${id}`,
        args: stays.id,
        decision: "allowed",
        reason,
      });
    }
    await enqueue(tx, person, "read-ticket", [stays.id]);
    return stays.id;
  });
  wake("read-ticket");
  return ticketId;
}
