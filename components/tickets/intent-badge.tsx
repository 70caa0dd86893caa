import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import type { Intent } from "@/db/vocabulary";

export const INTENT_LABELS: Record<Intent, string> = {
  refund_request: "Refund request",
  refund_status: "Refund status",
  policy_question: "Policy question",
  order_status: "Order status",
  cancel_order: "Cancellation",
  exchange: "Exchange",
  account: "Account",
  other: "Other",
  unclear: "Unclear",
};

export function IntentBadge({ intent }: { intent: Intent }): ReactNode {
  return <Badge tone={intent === "refund_request" ? "accent" : "plain"}>{INTENT_LABELS[intent]}</Badge>;
}
