import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { ChangeCustomer, ConfirmCustomer } from "@/components/mail/customer-forms";
import { Text } from "@/components/ui/outside";
import { PageHeader } from "@/components/ui/page";
import { orNotFound, requirePerson } from "@/lib/http/page";
import { suggestionFor } from "@/lib/mail/requester/suggestion";
import { rowId } from "@/lib/runtime/inputs";
import { getTicket } from "@/lib/tickets/view-ticket";
import { confirmSender, setCustomer } from "../../actions";

export const metadata: Metadata = { title: "Ticket's customer" };

export default async function CustomerPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("ticket:set_customer");
  const view = await getTicket(person, rowId.parse((await params).id)).catch(orNotFound);
  const { ticket } = view;
  return (
    <>
      <PageHeader title="Whose ticket is this?">
        <Link href={`/tickets/${ticket.id}`} className="link wrap-anywhere">
          <Text of={ticket.subject} fallback="(no subject)" />
        </Link>
      </PageHeader>
      <div className="max-w-2xl space-y-5 p-5">
        {ticket.senderUnverified && ticket.customerEmail && <ConfirmCustomer ticket={ticket} action={confirmSender} />}
        <ChangeCustomer ticket={ticket} action={setCustomer} suggestion={suggestionFor(view)} />
      </div>
    </>
  );
}
