import type { Refund } from "@/db/schema";
import { formatMoney } from "@/lib/money/money";

/** What a customer is told about an approved refund. It never says more than the provider has. */
export function customerSentence(refund: Refund, orderNumber: string): string {
  const what = `refund of ${formatMoney(refund)} for order ${orderNumber}`;
  const approved = `We have approved a ${what}, to your original payment method.`;
  switch (refund.status) {
    case "reserved":
    case "submitting":
    case "unknown":
      return approved;
    case "pending":
      return `Your ${what} is being processed by our payment provider, and will go to your original payment method.`;
    case "requires_action":
      return `Before your ${what} can be paid, our payment provider, Stripe, needs some details from you. Please look for its email.`;
    case "succeeded":
      // The ledger moves no money, so there it stays "approved".
      return refund.accountId
        ? `We have sent a ${what}, to your original payment method. It can take 5 to 10 business days to appear.`
        : approved;
    case "failed":
      return `I am sorry: your ${what} did not go through. We are looking into it, and will write again.`;
    case "cancelled":
      return `We are reviewing your refund request for order ${orderNumber}, and will write again once it is decided.`;
  }
}
