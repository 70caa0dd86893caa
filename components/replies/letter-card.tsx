import type { ReactNode } from "react";
import { ApproveForm } from "@/components/approvals/approve-form";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/page";
import type { ForwardPayload, Proposal, ReplyPayload, Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { Letter } from "./letter";

export type LetterActions = { review: FormAction; send: FormAction; discard: FormAction };

type Props = Omit<LetterActions, "review"> & {
  proposal: Proposal<ReplyPayload | ForwardPayload>;
  ticket: Ticket;
  editor: ReactNode;
  children?: ReactNode;
};

/** The exact recipient and body, then a click: the same gate as a refund's. */
export function LetterCard({ proposal, ticket, send, discard, editor, children }: Props): ReactNode {
  const { id, payload } = proposal;
  return (
    <article
      key={id}
      id={id}
      aria-label={payload.action === "reply" ? "Reply to send" : "Forward to send"}
      className="card space-y-3 border-accent/40 p-4 shadow-sm"
    >
      <Letter {...payload} />
      {children}
      <ApproveForm action={send} proposal={proposal} ticket={ticket}>
        Send {payload.action}
      </ApproveForm>
      <div className="flex flex-wrap gap-2">
        <Disclosure label="Edit">{editor}</Disclosure>
        <ActionForm action={discard} fields={{ proposalId: id, reason: "Discarded" }}>
          <Submit>Discard</Submit>
        </ActionForm>
      </div>
    </article>
  );
}
