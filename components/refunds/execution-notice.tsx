import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Notice } from "@/components/ui/notice";
import type { Refund } from "@/db/schema";
import { UNCONFIRMED } from "@/lib/refunds/statuses";
import { reasonFor, STATUS_LOOKS } from "./refund-status";

function describe(refund: Refund, approver: string | null): string {
  const approved = `Approved by ${approver}`;
  const reason = reasonFor(refund);
  const why = reason ? `: ${reason}` : "";
  switch (refund.status) {
    case "reserved":
    case "submitting":
      return `${approved}. The amount is reserved, and is being ${refund.accountId ? "sent to Stripe" : "recorded"}.`;
    case "unknown":
      return `${approved}, but not confirmed${why}. It may have been paid, so the amount stays reserved while that is checked. Do not refund it another way.`;
    case "pending":
      return `${approved}. Stripe has the refund and has not finished it${why}.`;
    case "requires_action":
      return `${approved}. Stripe needs details from the customer before it can pay. The amount stays reserved.`;
    case "succeeded":
      return refund.accountId
        ? `${approved} and refunded through Stripe (${refund.providerReference}).`
        : `${approved} and recorded in the built-in ledger. No real money moved.`;
    case "failed":
      return `The refund failed${why}. The customer has not received it, and the amount is released.`;
    case "cancelled":
      return `Nothing was paid${why}.`;
  }
}

/** What has become of an approved refund, in a sentence. */
export function ExecutionNotice({ refund, approver }: { refund: Refund; approver: string | null }): ReactNode {
  return (
    <Notice tone={STATUS_LOOKS[refund.status].tone}>
      {describe(refund, approver)}
      {UNCONFIRMED.includes(refund.status) && <AutoRefresh />}
    </Notice>
  );
}
