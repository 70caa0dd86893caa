import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { ActionChoice } from "@/components/ui/choice";
import type { Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { INTENT_LABELS, IntentBadge } from "./intent-badge";
import { PRIORITY_LABELS, PriorityBadge } from "./priority-badge";

type Actions = Record<"set" | "undo" | "release", FormAction>;

function whoSet({ category, categoryChosen, priorityChosen }: Ticket): string {
  if (categoryChosen && priorityChosen) return "Priority and category set by staff";
  if (categoryChosen || priorityChosen) return `${categoryChosen ? "Category" : "Priority"} set by staff`;
  return category ? "Labels set by the reader" : "";
}

/** `actions` is left out for a person who may not change the labels. */
export function Triage({ ticket, actions }: { ticket: Ticket; actions: Actions | undefined }): ReactNode {
  const { category, priority } = ticket;
  const fields = { ticketId: ticket.id };
  const link = (action: FormAction, label: string): ReactNode => (
    <ActionForm action={action} fields={fields} className="">
      <button type="submit" className="link text-xs">
        {label}
      </button>
    </ActionForm>
  );
  const labels = { ...fields, category: category ?? "", priority };
  return (
    <>
      {actions ? (
        <>
          <ActionChoice
            fields={labels}
            action={actions.set}
            label="Priority"
            name="priority"
            value={priority}
            options={Object.entries(PRIORITY_LABELS)}
          />
          <ActionChoice
            fields={labels}
            action={actions.set}
            label="Category"
            name="category"
            value={category ?? ""}
            options={Object.entries({ "": "No category", ...INTENT_LABELS })}
          />
        </>
      ) : (
        <>
          <PriorityBadge priority={priority} />
          {category && <IntentBadge intent={category} />}
        </>
      )}
      <div className="order-last flex items-center gap-3 text-xs text-muted sm:ml-auto">
        {whoSet(ticket)}
        {actions && ticket.triageBefore && link(actions.undo, "Undo")}
        {actions && (ticket.categoryChosen || ticket.priorityChosen) && link(actions.release, "Follow the reader")}
      </div>
    </>
  );
}
