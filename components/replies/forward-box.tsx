import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { SelectField, TextField } from "@/components/ui/field";
import { Disclosure } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { reveal } from "@/db/untrusted/reveal";
import { isOpen } from "@/lib/approvals/load-proposals";
import { DEFAULT_NOTE } from "@/lib/replies/propose-forward";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { DeliveryBadge, DeliveryNotice, OutboxLink } from "./delivery";
import { type LetterActions, LetterCard } from "./letter-card";

export function ForwardBox({
  view: { ticket, forwards, contacts, deliveries },
  review,
  ...actions
}: LetterActions & { view: TicketView }): ReactNode {
  const open = forwards.find(isOpen);
  const editor =
    contacts.length === 0 ? (
      <p className="text-muted">
        A ticket can be forwarded to this workspace's contacts. An admin adds them under Settings.
      </p>
    ) : (
      <ActionForm action={review} fields={{ ticketId: ticket.id }}>
        <SelectField
          label="Contact"
          name="contactId"
          defaultValue={open?.payload.contactId}
          options={contacts.map(({ id, name, email }) => [id, `${name} (${email})`])}
        />
        <TextField
          label="Covering note"
          name="note"
          rows={3}
          required
          defaultValue={open ? reveal(open.payload.note) : DEFAULT_NOTE}
        />
        <Submit>Review forward</Submit>
      </ActionForm>
    );
  return (
    <div className="space-y-2">
      {open ? (
        <LetterCard proposal={open} ticket={ticket} editor={editor} {...actions} />
      ) : (
        <Disclosure label="Forward">{editor}</Disclosure>
      )}
      {deliveries
        .filter(({ messageId }) => !messageId)
        .map((delivery) => (
          <div key={delivery.id} className="space-y-1">
            <p className="text-xs text-muted">
              Forwarded to {delivery.recipient} <Time at={delivery.createdAt} /> <DeliveryBadge delivery={delivery} />
            </p>
            <DeliveryNotice delivery={delivery}>
              <OutboxLink delivery={delivery} />
            </DeliveryNotice>
          </div>
        ))}
    </div>
  );
}
