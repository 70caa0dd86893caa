import type { ReactNode } from "react";
import { CustomerLink } from "@/components/orders/links";
import { Badge } from "@/components/ui/notice";
import type { Person } from "@/lib/auth/actor";
import type { TicketView } from "@/lib/tickets/view-ticket";

export function Requester({ view: { ticket } }: { view: TicketView; person: Person }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-2 text-muted wrap-anywhere">
      {ticket.customerEmail ? <CustomerLink via={ticket}>{ticket.customerEmail}</CustomerLink> : "No sender address"}
      {ticket.senderUnverified && <Badge tone="warn">Unverified sender</Badge>}
    </p>
  );
}
