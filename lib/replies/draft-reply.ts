import type { Ticket, Workspace } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import type { RefundCard } from "@/lib/approvals/refund-cards";
import { removeLinks } from "@/lib/markdown/remove-links";
import { customerSentence } from "@/lib/refunds/customer-sentence";
import { isReleased } from "@/lib/refunds/statuses";

export type Situation = {
  ticket: Ticket;
  workspace: Workspace;
  /** The refunds that the customer has not been told of, or is asking about. Oldest first. */
  cards: RefundCard[];
  /** The rule that keeps the digest from becoming a proposal. */
  obstacle: string | undefined;
};

export function aboutRefund({ proposal: { payload }, state }: RefundCard): string {
  const order = `order ${payload.orderNumber}`;
  if (state.is === "declined")
    return `We have looked into your request about ${order}, and I am sorry that we cannot offer this refund.`;
  if (state.is !== "approved") {
    return `We are reviewing your refund request for ${order}, and will write again once it is decided.`;
  }
  const approved = customerSentence(state.refund, payload.orderNumber);
  if (isReleased(state.refund)) return approved;
  const items = payload.lines.flatMap(({ key, quantity }) =>
    payload.order.lines.filter((line) => line.key === key).map(({ title }) => `- ${quantity} × ${reveal(title)}`),
  );
  if (payload.shipping > 0) items.push("- Shipping");
  return items.length > 0 ? `${approved} It covers:\n\n${items.join("\n")}` : approved;
}

export function aboutObstacle(rule: string | undefined, { rules }: Workspace): string | null {
  switch (rule) {
    case "unknown_order":
      return "I could not find that order under this email address. Could you check the order number, and write from the address that you ordered with?";
    case "unspecified":
      return "Could you tell me the order number, and which items you would like to return?";
    case "refund_window":
      return `I am sorry, but this order is outside our ${rules.refundWindowDays}-day refund window.`;
    case "excluded_product":
      return "I am sorry, but your request includes a product that we cannot refund.";
    case "not_paid":
      return "We have no payment on record for this order, so there is nothing to refund yet.";
    case "fully_refunded":
      return "Our records show that this order has already been refunded in full.";
    default:
      return null;
  }
}

/** Only what looks like a first name is repeated: the From line is the sender's to write. */
export function firstName({ customerName }: Ticket): string | null {
  return (customerName && /^(\p{Lu}\p{Ll}[\p{L}'-]{0,24})(?: |$)/u.exec(reveal(customerName))?.[1]) ?? null;
}

export function greeting(name: string | null): string {
  return name ? `Hello ${name},` : "Hello,";
}

/** Written by code from checked facts. No summary, decline reason or other text from staff or a model goes in. */
export function draftReply({ ticket, workspace, cards, obstacle }: Situation): Untrusted {
  const facts = cards.length > 0 ? cards.map(aboutRefund).join("\n\n") : aboutObstacle(obstacle, workspace);
  const body = `Thank you for your message.${facts ? ` ${removeLinks(facts, workspace)}` : ""}`;
  return untrusted(`${greeting(firstName(ticket))}\n\n${body}\n\nKind regards,\n${workspace.name}`);
}

export function subjectFor(prefix: "Re" | "Fwd", ticket: Ticket, workspace: Workspace): Untrusted {
  const subject = removeLinks(reveal(ticket.subject), workspace);
  return untrusted(new RegExp(`^${prefix}:`, "i").test(subject) ? subject : `${prefix}: ${subject}`.trim());
}
