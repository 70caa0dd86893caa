import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox, Field, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { FormAction } from "@/lib/http/action-result";
import type { Suggestion } from "@/lib/mail/requester/suggestion";

type Props = { ticket: Ticket; action: FormAction };

const asSeen = ({ id, revision }: Ticket) => ({ ticketId: id, seenRevision: revision });

export function ConfirmCustomer({ ticket, action }: Props): ReactNode {
  return (
    <ActionForm action={action} fields={asSeen(ticket)} className="card space-y-3 p-4">
      <h2 className="font-semibold wrap-anywhere">
        Keep <Text of={ticket.customerEmail} />
      </h2>
      <p className="text-muted">
        Confirm only if you know that this person wrote the messages so far. Refund cards then stop warning about the
        sender, until more mail comes without proof.
      </p>
      <Submit>Confirm customer</Submit>
    </ActionForm>
  );
}

export function ChangeCustomer({ ticket, action, suggestion }: Props & { suggestion?: Suggestion }): ReactNode {
  const { email, name, subject, text, via, message } = suggestion ?? {};
  return (
    <ActionForm action={action} fields={asSeen(ticket)} className="card space-y-3 p-4">
      <h2 className="font-semibold">Give the ticket to another customer</h2>
      {via && (
        <Notice tone="warn">
          Filled in from {via === "forward" ? "the forwarded mail" : "the Reply-To header"}, which anyone can make up.
          Go ahead only if you trust <Text of={ticket.customerEmail} fallback="the sender" /> to have passed it on.
        </Notice>
      )}
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Customer email" name="customerEmail" type="email" required defaultValue={email} />
        <Field label="Customer name" name="customerName" defaultValue={name ? reveal(name) : ""} />
      </div>
      <Field label="Subject" name="subject" required defaultValue={(subject && reveal(subject)) || "Your request"} />
      <TextField
        label="Their request"
        hint="Replies are drafted from this, so leave out anything they may not see. It can stay empty if this was their ticket before."
        name="message"
        rows={8}
        defaultValue={text && reveal(text)}
      />
      {message && message.attachments.length > 0 && (
        <Checkbox name="filesOf" value={message.id} defaultChecked={via === "reply_to"}>
          The mail's attachments are theirs too
        </Checkbox>
      )}
      <p className="text-muted">
        The thread so far is set aside, for staff only. The summary, drafts, open proposals and assistant runs are
        voided. A refund that is already approved is still paid.
      </p>
      <Submit primary>Change customer</Submit>
    </ActionForm>
  );
}
