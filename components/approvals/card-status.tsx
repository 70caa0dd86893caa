import type { ReactNode } from "react";
import { ExecutionNotice } from "@/components/refunds/execution-notice";
import { RefundBadge } from "@/components/refunds/refund-status";
import { Badge, Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { RefundCard } from "@/lib/approvals/refund-cards";

export function CardBadge({ card: { state, proposal } }: { card: RefundCard }): ReactNode {
  switch (state.is) {
    case "open":
      return proposal.escalated ? <Badge tone="warn">Escalated</Badge> : <Badge tone="accent">Pending</Badge>;
    case "approved":
      return ["reserved", "submitting", "succeeded"].includes(state.refund.status) ? (
        <Badge tone="good">Approved</Badge>
      ) : (
        <RefundBadge status={state.refund.status} />
      );
    case "order_changed":
      return <Badge tone="warn">Order changed</Badge>;
    case "expired":
      return <Badge tone="warn">Expired</Badge>;
    case "declined":
      return <Badge tone="bad">Declined</Badge>;
    case "voided":
      return <Badge>Voided</Badge>;
  }
}

/** Where the proposal stands, in a sentence. */
export function CardStatus({ card: { state, proposal, decider } }: { card: RefundCard }): ReactNode {
  switch (state.is) {
    case "open":
      if (state.objection) return <Notice tone="warn">{state.objection.message}</Notice>;
      return (
        <p className="text-xs text-muted">
          {proposal.escalated
            ? "Policy asks for a second person, and your limit covers it."
            : "Policy allows it, and your limit covers it."}
        </p>
      );
    case "approved":
      return <ExecutionNotice refund={state.refund} approver={decider} />;
    case "order_changed":
      return (
        <Notice tone="warn">
          <p>The order changed after this was proposed, so it can no longer be approved.</p>
          <ul className="list-disc pl-5 empty:hidden">
            {state.changes.map(({ what, before, now }, index) => (
              <li key={index}>
                <Text of={what} />: was {before}, now {now}
              </li>
            ))}
          </ul>
        </Notice>
      );
    case "expired":
      return (
        <Notice tone="warn">
          This proposal expired <Time at={proposal.expiresAt} />, so it can no longer be approved.
        </Notice>
      );
    case "declined":
      return (
        <Notice tone="plain">
          Declined by {decider}: <Text of={proposal.declineReason} />
        </Notice>
      );
    case "voided":
      return (
        <Notice tone="plain">
          {decider
            ? `Replaced by a newer proposal from ${decider}.`
            : "Voided: the payment was refunded or disputed at Stripe, or the payment provider changed. Check the order before proposing again."}
        </Notice>
      );
  }
}
