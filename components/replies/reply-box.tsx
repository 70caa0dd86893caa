import type { ReactNode } from "react";
import { ApproveForm } from "@/components/approvals/approve-form";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/page";
import { reveal } from "@/db/untrusted/reveal";
import type { FormAction } from "@/lib/http/action-result";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { DraftField } from "./draft-field";
import { Letter } from "./letter";

type Props = { view: TicketView; review: FormAction; send: FormAction; discard: FormAction };

/** A draft, then a card with the exact recipient and body, then a click: the same gate as a refund's. */
export function ReplyBox({ view: { ticket, reply, draft }, review, send, discard }: Props): ReactNode {
  const composer = (
    <ActionForm
      action={review}
      fields={{ ticketId: ticket.id, seenRevision: reply?.ticketRevision ?? ticket.revision }}
    >
      <DraftField draft={reveal(reply?.payload.body ?? draft)} />
      <Submit>Review reply</Submit>
    </ActionForm>
  );
  if (!reply) return composer;
  return (
    <article key={reply.id} aria-label="Reply to send" className="card space-y-3 border-accent/40 p-4 shadow-sm">
      <Letter {...reply.payload} />
      <ApproveForm action={send} proposal={reply} ticket={ticket}>
        Send reply
      </ApproveForm>
      <div className="flex flex-wrap gap-2">
        <Disclosure label="Edit">{composer}</Disclosure>
        <ActionForm action={discard} fields={{ proposalId: reply.id, reason: "Discarded" }}>
          <Submit>Discard</Submit>
        </ActionForm>
      </div>
    </article>
  );
}
