import Link from "next/link";
import type { ReactNode } from "react";
import { SelectBox } from "@/components/inbox/selection";
import { LinkProgress } from "@/components/shell/nav-link";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { TicketRow } from "@/lib/tickets/list-tickets";
import type { Choices } from "@/lib/tickets/view-desk";
import { IntentBadge } from "./intent-badge";
import { PriorityBadge } from "./priority-badge";
import { StatusIcon } from "./status-icon";

const TAGS_SHOWN = 2;

const isBeingRead = (ticket: TicketRow): boolean =>
  ticket.status !== "automatic" && ticket.readRevision !== ticket.revision;

function Labels({ ticket }: { ticket: TicketRow }): ReactNode {
  const { proposalExpiry, tags } = ticket;
  return (
    <>
      {tags.slice(0, TAGS_SHOWN).map((tag) => (
        <span key={tag} className="tag">
          {tag}
        </span>
      ))}
      {tags.length > TAGS_SHOWN && (
        <span title={tags.join(", ")} className="tag">
          +{tags.length - TAGS_SHOWN}
        </span>
      )}
      {ticket.hasHiddenText && <Badge tone="bad">Hidden text</Badge>}
      {ticket.readFailure && <Badge tone="bad">No summary</Badge>}
      {proposalExpiry && (
        <Badge tone="warn">{proposalExpiry > new Date() ? "Awaiting approval" : "Proposal expired"}</Badge>
      )}
      {ticket.priority !== "normal" && <PriorityBadge priority={ticket.priority} />}
      {ticket.category && <IntentBadge intent={ticket.category} />}
    </>
  );
}

function Row({ ticket, assignee }: { ticket: TicketRow; assignee: string | undefined }): ReactNode {
  return (
    <Link href={`/tickets/${ticket.id}`} prefetch={false} className="ticket-row">
      <span className="flex min-w-0 items-center gap-2 text-muted [grid-area:who]">
        <StatusIcon status={ticket.status} />
        <span className="truncate">
          <Text of={ticket.customerName ?? ticket.customerEmail} fallback="Unknown sender" />
        </span>
      </span>
      <span className="min-w-0 space-y-0.5 [grid-area:what]">
        <span id={`subject-${ticket.id}`} className={`block truncate ${ticket.status === "open" ? "font-medium" : ""}`}>
          <Text of={ticket.subject} fallback="(no subject)" />
        </span>
        <span className="outside block truncate rounded-none bg-transparent py-0 pl-2 text-xs text-muted empty:hidden">
          {isBeingRead(ticket) ? "Reading…" : ticket.reading && <Text of={ticket.reading.summary} />}
        </span>
      </span>
      <span className="flex flex-wrap items-center gap-1 [grid-area:labels] empty:hidden @2xl:max-w-72 @2xl:justify-end @5xl:max-w-md">
        <Labels ticket={ticket} />
      </span>
      <span className="flex items-center justify-end gap-2 text-xs text-muted tabular-nums [grid-area:when]">
        <Time at={ticket.lastMessageAt} />
        <Avatar name={assignee} />
      </span>
      <LinkProgress />
    </Link>
  );
}

export function TicketList({ tickets, team }: { tickets: TicketRow[]; team: Choices["team"] }): ReactNode {
  return (
    <ul aria-label="Tickets" className="@container">
      {tickets.map((ticket) => (
        <li
          key={ticket.id}
          data-ticket={ticket.id}
          className="flex border-b focus-within:bg-sunken focus-within:shadow-[inset_2px_0_var(--color-accent)] hover:bg-sunken has-checked:bg-accent/8"
        >
          <SelectBox id={ticket.id} />
          <Row ticket={ticket} assignee={team.find(({ id }) => id === ticket.assigneeId)?.name} />
        </li>
      ))}
    </ul>
  );
}
