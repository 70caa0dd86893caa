import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { type Ticket, tickets } from "@/db/schema";
import { PRIORITIES, WORK_STATUSES } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { rowId } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";
import { MAX_SELECTED } from "./limits";
import { lockSelection, selectionInput } from "./lock-selection";
import { joinTags, tagInput } from "./tags";
import { canBeAssigned, loadTeam } from "./team";

const selection = z.object({
  ticketIds: selectionInput(MAX_SELECTED),
  /** Each ticket's revision, as the page showed it. */
  seen: z.record(z.string(), z.coerce.number()).optional(),
  /** The time of its last message then, in milliseconds. A contact's answer moves this and not the revision. */
  seenAt: z.record(z.string(), z.coerce.number()).optional(),
});

/** Nothing here approves, pays or sends. */
export const changeInput = z.discriminatedUnion("change", [
  selection.extend({ change: z.literal("assign"), assignee: z.union([z.literal("nobody"), rowId]) }),
  selection.extend({ change: z.literal("status"), status: z.enum(WORK_STATUSES, "is not a status") }),
  selection.extend({ change: z.literal("priority"), priority: z.enum(PRIORITIES, "is not a priority") }),
  selection.extend({ change: z.literal(["tag", "untag"]), tag: tagInput }),
]);

export type ChangeInput = z.infer<typeof changeInput>;

type Skip = "automatic" | "newMail";
/** How many tickets came to each end. */
export type Changed = Record<"changed" | "unchanged" | Skip, number>;

type Edit = { set: Partial<Ticket>; reason: string };

function hasUnseenMail({ id, revision, status, lastMessageAt }: Ticket, { seen, seenAt }: ChangeInput): boolean {
  if (revision > (seen?.[id] ?? revision)) return true;
  return status === "open" && lastMessageAt.getTime() > (seenAt?.[id] ?? Number.POSITIVE_INFINITY);
}

function editOf(ticket: Ticket, input: ChangeInput): Edit | Skip | "unchanged" {
  switch (input.change) {
    case "assign": {
      const assigneeId = input.assignee === "nobody" ? null : input.assignee;
      if (assigneeId === ticket.assigneeId) return "unchanged";
      return { set: { assigneeId }, reason: assigneeId ? "assigned" : "unassigned" };
    }
    case "status": {
      const { status } = input;
      if (ticket.status === "automatic") return "automatic";
      if (status === ticket.status) return "unchanged";
      // Closing it would bury mail that nobody has read.
      if (status !== "open" && hasUnseenMail(ticket, input)) return "newMail";
      return { set: { status }, reason: `status_${status}` };
    }
    case "priority": {
      const { priority } = input;
      if (priority === ticket.priority && ticket.priorityChosen) return "unchanged";
      return { set: { priority, priorityChosen: true, triageBefore: null }, reason: `priority_${priority}` };
    }
    case "tag":
      if (ticket.tags.includes(input.tag)) return "unchanged";
      return { set: { tags: joinTags(ticket.tags, [input.tag]) }, reason: "tagged" };
    case "untag":
      if (!ticket.tags.includes(input.tag)) return "unchanged";
      return { set: { tags: ticket.tags.filter((tag) => tag !== input.tag) }, reason: "untagged" };
  }
}

async function checkAssignee(tx: Tx, memberId: string): Promise<void> {
  const member = (await loadTeam(tx)).find(({ id }) => id === memberId);
  if (!canBeAssigned(found(member, "member"))) {
    throw new Refusal("conflict", "A viewer cannot be given a ticket.", { reason: "cannot_be_assigned" });
  }
}

/** One change to one ticket or to many, with an audit event for each ticket that it alters. */
export function changeTickets(person: Person, input: ChangeInput): Promise<Changed> {
  return inWorkspace(person, async (tx) => {
    if (input.change === "assign" && input.assignee !== "nobody") await checkAssignee(tx, input.assignee);
    const counts: Changed = { changed: 0, unchanged: 0, automatic: 0, newMail: 0 };
    for (const ticket of await lockSelection(tx, input.ticketIds)) {
      const edit = editOf(ticket, input);
      counts[typeof edit === "string" ? edit : "changed"] += 1;
      if (typeof edit === "string") continue;
      await tx.update(tickets).set(edit.set).where(eq(tickets.id, ticket.id));
      const target = `ticket:${ticket.id}`;
      await record(tx, person, {
        tool: "triage_ticket",
        target,
        args: edit.set,
        decision: "allowed",
        reason: edit.reason,
      });
    }
    return counts;
  });
}
