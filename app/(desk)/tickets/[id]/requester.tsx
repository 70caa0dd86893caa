import Link from "next/link";
import type { ReactNode } from "react";
import { CustomerLink } from "@/components/orders/links";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { Person } from "@/lib/auth/actor";
import { can } from "@/lib/auth/permissions";
import { suggestionFor } from "@/lib/mail/requester/suggestion";
import { hasConversation } from "@/lib/replies/propose-reply";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { notAutomatic } from "../actions";

export function Requester({ view, person }: { view: TicketView; person: Person }): ReactNode {
  const { ticket, thread } = view;
  const suggestion = suggestionFor(view);
  return (
    <div className="flex flex-wrap items-center gap-2 text-muted wrap-anywhere">
      {ticket.customerEmail ? <CustomerLink via={ticket}>{ticket.customerEmail}</CustomerLink> : "No sender address"}
      {ticket.senderUnverified && <Badge tone="warn">Unverified sender</Badge>}
      {suggestion && (
        <span>
          may be writing for <Text of={suggestion.email} />
        </span>
      )}
      {hasConversation(ticket) && can(person, "ticket:set_customer") && (
        <Link href={`/tickets/${ticket.id}/customer`} prefetch={false} className="link text-xs">
          {ticket.senderUnverified ? "Confirm or change" : "Change customer"}
        </Link>
      )}
      {ticket.status === "automatic" && can(person, "ticket:triage") && (
        <ActionForm action={notAutomatic} fields={{ ticketId: ticket.id, messageId: thread[0]?.id }} className="">
          <Submit>A person wrote this</Submit>
        </ActionForm>
      )}
    </div>
  );
}
