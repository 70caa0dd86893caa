import type { ReactNode } from "react";
import { StatusAndAssignee, Tags } from "@/components/tickets/properties";
import { targetOf } from "@/components/tickets/ticket-commands";
import { TicketKeys } from "@/components/tickets/ticket-keys";
import { Triage } from "@/components/tickets/triage";
import type { Ticket } from "@/db/schema";
import type { Choices } from "@/lib/tickets/view-desk";
import { change, merge } from "../../inbox/actions";
import { releaseLabels, setLabels, undoLabels } from "../actions";

export function Toolbar({
  ticket,
  choices,
  editable,
}: {
  ticket: Ticket;
  choices: Choices;
  editable: boolean;
}): ReactNode {
  const actions = editable ? { change, merge } : undefined;
  const triage = editable ? { set: setLabels, undo: undoLabels, release: releaseLabels } : undefined;
  return (
    <section aria-label="Triage" className="flex flex-wrap items-center gap-1.5 border-b px-5 py-2">
      <StatusAndAssignee ticket={ticket} choices={choices} change={actions?.change} />
      {ticket.status !== "automatic" && <Triage ticket={ticket} actions={triage} />}
      <Tags ticket={ticket} change={actions?.change} />
      <TicketKeys target={targetOf(ticket)} choices={choices} actions={actions} />
    </section>
  );
}
