import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Badge, Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Refund } from "@/db/schema";
import type { RefundCard } from "@/lib/approvals/refund-cards";

const CANCELLED: Record<NonNullable<Refund["cancelReason"]>, string> = {
  bad_signature: "the approval's signature did not match",
  expired: "the approval expired before it was carried out",
  approver_lost_authority: "the approver no longer had the authority",
  order_changed: "the order could no longer take this refund",
};

export function CardBadge({ card: { state, proposal } }: { card: RefundCard }): ReactNode {
  switch (state.is) {
    case "open":
      return proposal.escalated ? <Badge tone="warn">Escalated</Badge> : <Badge tone="accent">Pending</Badge>;
    case "approved":
      return state.refund.status === "cancelled" ? (
        <Badge tone="bad">Cancelled</Badge>
      ) : (
        <Badge tone="good">Approved</Badge>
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

function Execution({ refund, approver }: { refund: Refund; approver: string | null }): ReactNode {
  if (refund.cancelReason) return <Notice tone="bad">Nothing was paid: {CANCELLED[refund.cancelReason]}.</Notice>;
  if (refund.status === "succeeded") {
    return (
      <Notice tone="good">Approved by {approver} and recorded in the built-in ledger. No real money moved.</Notice>
    );
  }
  return (
    <Notice tone="plain">
      Approved by {approver}. The amount is reserved, and{" "}
      {refund.status === "unknown" ? "its outcome is being checked" : "is being recorded"}.
      <AutoRefresh />
    </Notice>
  );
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
      return <Execution refund={state.refund} approver={decider} />;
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
      return <Notice tone="plain">Replaced by a newer proposal from {decider}.</Notice>;
  }
}
