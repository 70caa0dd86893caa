import { Tag, X } from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "@/components/commands/command-button";
import { ActionForm } from "@/components/ui/action-form";
import { ActionChoice } from "@/components/ui/choice";
import { Badge } from "@/components/ui/notice";
import type { Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import type { Choices } from "@/lib/tickets/view-desk";
import { STATUS_LABELS } from "./status-labels";
import { targetFields } from "./ticket-commands";

/** `change` is left out for a person who may only read. */
type Props = { ticket: Ticket; choices: Choices; change: FormAction | undefined };

export function StatusAndAssignee({ ticket, choices: { team }, change }: Props): ReactNode {
  const { status, assigneeId } = ticket;
  if (!change) {
    return (
      <>
        <span className="capitalize">
          <Badge>{status}</Badge>
        </span>
        <Badge>{team.find(({ id }) => id === assigneeId)?.name ?? "Unassigned"}</Badge>
      </>
    );
  }
  const fields = targetFields([ticket]);
  const people = team.filter(({ id, assignable }) => assignable || id === assigneeId);
  return (
    <>
      {status !== "automatic" && (
        <ActionChoice
          label="Status"
          name="status"
          value={status}
          options={Object.entries(STATUS_LABELS)}
          action={change}
          fields={{ ...fields, change: "status" }}
        />
      )}
      <ActionChoice
        label="Assignee"
        name="assignee"
        value={assigneeId ?? "nobody"}
        options={[["nobody", "Unassigned"], ...people.map(({ id, name }): [string, string] => [id, name])]}
        action={change}
        fields={{ ...fields, change: "assign" }}
      />
    </>
  );
}

export function Tags({ ticket, change }: Omit<Props, "choices">): ReactNode {
  return (
    <>
      {ticket.tags.map((tag) =>
        change ? (
          <ActionForm
            key={tag}
            action={change}
            fields={{ "ticketIds[]": ticket.id, change: "untag", tag }}
            className="flex"
          >
            <button type="submit" aria-label={`Remove tag ${tag}`} className="chip rounded-full text-muted">
              {tag} <X size={12} />
            </button>
          </ActionForm>
        ) : (
          <span key={tag} className="tag">
            {tag}
          </span>
        ),
      )}
      {change && (
        <CommandButton keys="t" className="chip border-transparent text-muted">
          <Tag size={12} /> Add tag
        </CommandButton>
      )}
    </>
  );
}
