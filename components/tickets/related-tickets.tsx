import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import type { TicketDesk } from "@/lib/tickets/view-desk";
import { StatusIcon } from "./status-icon";

type MergeProps = { ticket: Ticket; other: Ticket; merge: FormAction };

function MergeHere({ ticket, other, merge }: MergeProps): ReactNode {
  return (
    <details data-merge className="text-xs open:w-full">
      <summary className="w-fit list-none rounded text-accent pointer-coarse:py-2">Merge here</summary>
      <ActionForm action={merge} fields={{ into: ticket.id, "ticketIds[]": ticket.id }} className="mt-1.5 space-y-2">
        <input type="hidden" name="ticketIds[]" value={other.id} />
        <p className="text-muted">
          Its messages and notes move to this ticket, and what is pending on either is voided.
          {other.senderUnverified &&
            !ticket.senderUnverified &&
            " Its sender is unverified, so this ticket's will be too."}{" "}
          This cannot be undone.
        </p>
        <Submit>Merge into this ticket</Submit>
      </ActionForm>
    </details>
  );
}

type Props = { ticket: Ticket; desk: TicketDesk; merge: FormAction | undefined };

export function RelatedTickets({ ticket, desk: { others, merged }, merge }: Props): ReactNode {
  if (others.length + merged.length === 0) return null;
  return (
    <section aria-label="Other tickets" className="space-y-3">
      <h2 className="eyebrow pt-2">This customer's other tickets</h2>
      <ul className="card divide-y">
        {[...others, ...merged].map((other) => (
          <li key={other.id} className="flex flex-wrap items-center gap-x-2 gap-y-1 px-3 py-2">
            <StatusIcon status={other.status} />
            <span className="min-w-0 flex-1 truncate">
              {other.mergedInto ? (
                <Text of={other.subject} fallback="(no subject)" />
              ) : (
                <Link href={`/tickets/${other.id}`} prefetch={false} className="hover:underline">
                  <Text of={other.subject} fallback="(no subject)" />
                </Link>
              )}
            </span>
            <span className="text-xs text-muted">
              {other.mergedInto ? "Merged into this one" : <Time at={other.lastMessageAt} />}
            </span>
            {merge && !other.mergedInto && <MergeHere ticket={ticket} other={other} merge={merge} />}
          </li>
        ))}
      </ul>
    </section>
  );
}
