import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { Proposal, Ticket } from "@/db/schema";
import { warningsFor } from "@/lib/approvals/warnings";
import type { FormAction } from "@/lib/http/action-result";

type Props = { action: FormAction; proposal: Proposal; ticket: Ticket; children: ReactNode };

/** The click that refunds and replies both need. It sends back the fingerprint of what is on the screen. */
export function ApproveForm({ action, proposal, ticket, children }: Props): ReactNode {
  const { newerMail, unverifiedSender, crossedReply } = warningsFor(proposal, ticket);
  return (
    // The key clears the ticks when more mail arrives.
    <ActionForm
      key={ticket.revision}
      action={action}
      fields={{ proposalId: proposal.id, fingerprint: proposal.fingerprint }}
    >
      {unverifiedSender && (
        <Notice tone="warn">
          <Checkbox name="acknowledgedSender" required>
            I know that the sender is not verified: nothing proves that {ticket.customerEmail} wrote this.
          </Checkbox>
        </Notice>
      )}
      {newerMail && (
        <Notice tone="warn">
          <Checkbox name="acknowledgedRevision" value={ticket.revision} required>
            The customer wrote again after this was proposed. I have read{" "}
            <Link href={`/tickets/${ticket.id}`} prefetch={false} className="underline">
              the newer mail
            </Link>
            .
          </Checkbox>
        </Notice>
      )}
      {crossedReply && (
        <Notice tone="warn">
          <Checkbox name="acknowledgedReply" required>
            A colleague answered while this was being written. I have read their answer.
          </Checkbox>
        </Notice>
      )}
      <Submit primary className="w-full">
        {children}
      </Submit>
    </ActionForm>
  );
}
