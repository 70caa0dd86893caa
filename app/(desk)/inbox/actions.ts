"use server";

import { action } from "@/lib/http/action";
import { type Changed, type ChangeInput, changeInput, changeTickets } from "@/lib/tickets/change-tickets";
import { mergeInput, mergeTickets } from "@/lib/tickets/merge-tickets";

const some = (count: number): string => (count === 1 ? "1 ticket" : `${count} tickets`);

function deed(input: ChangeInput): string {
  if (input.change === "assign") return input.assignee === "nobody" ? "unassigned" : "assigned";
  if (input.change === "status")
    return { open: "reopened", answered: "marked as answered", closed: "closed" }[input.status];
  if (input.change === "priority") return `set to ${input.priority} priority`;
  return `${input.change === "tag" ? "tagged" : "no longer tagged"} ${input.tag}`;
}

function report(input: ChangeInput, { changed, unchanged, newMail, automatic }: Changed): string {
  const sentences = [
    changed + unchanged > 0 && `${some(changed + unchanged)} ${deed(input)}.`,
    newMail > 0 && `${some(newMail)} left open: new mail has just arrived.`,
    automatic > 0 && `${some(automatic)} left alone: automatic mail has no status.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export const change = action(
  { tool: "triage_ticket", permission: "ticket:triage", input: changeInput },
  async (person, input) => ({ tone: "ok", message: report(input, await changeTickets(person, input)) }),
);

export const merge = action(
  { tool: "merge_tickets", permission: "ticket:triage", input: mergeInput },
  async (person, input) => {
    await mergeTickets(person, input);
    return { tone: "ok", message: `${some(input.ticketIds.length)} merged.` };
  },
);
