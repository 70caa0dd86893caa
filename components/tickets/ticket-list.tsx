import Link from "next/link";
import type { ReactNode } from "react";
import { LinkProgress } from "@/components/shell/nav-link";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { TicketRow } from "@/lib/tickets/list-tickets";
import { IntentBadge } from "./intent-badge";
import { PriorityBadge } from "./priority-badge";

const isBeingRead = (ticket: TicketRow): boolean =>
  ticket.status !== "automatic" && ticket.readRevision !== ticket.revision;

function Row({ ticket }: { ticket: TicketRow }): ReactNode {
  const { reading, proposalExpiry } = ticket;
  return (
    <Link
      href={`/tickets/${ticket.id}`}
      prefetch={false}
      className="grid items-center gap-x-4 gap-y-1 border-b px-5 py-2.5 -outline-offset-2 hover:bg-sunken @2xl:grid-cols-[8rem_minmax(0,1fr)_auto] @4xl:grid-cols-[10rem_minmax(0,1fr)_auto]"
    >
      <span className="truncate text-muted">
        <Text of={ticket.customerName ?? ticket.customerEmail} fallback="Unknown sender" />
      </span>
      <span className="min-w-0 space-y-0.5">
        <span className="block truncate font-medium">
          <Text of={ticket.subject} fallback="(no subject)" />
        </span>
        <span className="outside block truncate rounded-none bg-transparent py-0 pl-2 text-xs text-muted empty:hidden">
          {isBeingRead(ticket) ? "Reading…" : reading && <Text of={reading.summary} />}
        </span>
      </span>
      <span className="flex flex-wrap items-center gap-1.5 @2xl:max-w-80 @2xl:justify-end @4xl:max-w-none">
        {ticket.hasHiddenText && <Badge tone="bad">Hidden text</Badge>}
        {ticket.readFailure && <Badge tone="bad">No summary</Badge>}
        {proposalExpiry && (
          <Badge tone="warn">{proposalExpiry > new Date() ? "Awaiting approval" : "Proposal expired"}</Badge>
        )}
        {ticket.priority !== "normal" && <PriorityBadge priority={ticket.priority} />}
        {ticket.category && <IntentBadge intent={ticket.category} />}
        <span className="text-xs text-muted @2xl:w-18 @2xl:text-right">
          <Time at={ticket.lastMessageAt} />
        </span>
      </span>
      <LinkProgress />
    </Link>
  );
}

export function TicketList({ tickets }: { tickets: TicketRow[] }): ReactNode {
  return (
    <>
      <ul aria-label="Tickets" className="@container">
        {tickets.map((ticket) => (
          <li key={ticket.id}>
            <Row ticket={ticket} />
          </li>
        ))}
      </ul>
      {tickets.some(isBeingRead) && <AutoRefresh />}
    </>
  );
}
