import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import type { Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { INTENT_LABELS, IntentBadge } from "./intent-badge";
import { PRIORITY_LABELS, PriorityBadge } from "./priority-badge";

type Actions = Record<"set" | "undo" | "release", FormAction>;
type ChoiceProps = { label: string; name: string; value: string; options: Record<string, string> };

function Choice({ label, name, value, options }: ChoiceProps): ReactNode {
  // The key lets a new digest's label replace what the field shows.
  return (
    <select key={value} aria-label={label} name={name} defaultValue={value} className="input w-auto">
      {Object.entries(options).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

function whoSet({ category, categoryChosen, priorityChosen }: Ticket): string {
  if (categoryChosen && priorityChosen) return "Set by staff";
  if (categoryChosen || priorityChosen) return `${categoryChosen ? "Category" : "Priority"} set by staff`;
  return category ? "Set by the reader" : "";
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
  return (
    <section aria-label="Triage" className="flex flex-wrap items-center gap-x-3 gap-y-2">
      {actions ? (
        <ActionForm action={actions.set} fields={fields} className="flex flex-wrap items-center gap-2">
          <Choice
            label="Category"
            name="category"
            value={category ?? ""}
            options={{ "": "No category", ...INTENT_LABELS }}
          />
          <Choice label="Priority" name="priority" value={priority} options={PRIORITY_LABELS} />
          <Submit>Set</Submit>
        </ActionForm>
      ) : (
        <>
          {category && <IntentBadge intent={category} />}
          <PriorityBadge priority={priority} />
        </>
      )}
      <p className="text-xs text-muted">{whoSet(ticket)}</p>
      {actions && ticket.triageBefore && link(actions.undo, "Undo")}
      {actions && (ticket.categoryChosen || ticket.priorityChosen) && link(actions.release, "Follow the reader")}
    </section>
  );
}
