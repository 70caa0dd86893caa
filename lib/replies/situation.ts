import type { Reading, Rules } from "@/db/schema";
import type { RefundCard } from "@/lib/approvals/refund-cards";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { planRefund } from "@/lib/refunds/plan-refund";
import { denial, type Objection } from "@/lib/refunds/policy";
import { priceRefund } from "@/lib/refunds/price-refund";
import type { TicketState } from "@/lib/tickets/view-ticket";
import type { Situation } from "./draft-reply";

/** What preparing the refund would run into, so that the draft can say so. */
function foreseeObstacle(reading: Reading, orders: OrderWithBalance[], rules: Rules): Objection | null {
  const plan = planRefund(reading);
  if ("rule" in plan) return plan;
  const order = orders.find(({ id }) => id === plan.orderId);
  if (!order) return null;
  const amount = priceRefund(order.balance, plan.selection)?.amount ?? 0;
  return denial({ amount, lines: plan.selection.lines, order, left: order.balance.left, rules, askedAt: new Date() });
}

/** A refund can fail long after the customer was told of it. */
function lastNews({ proposal, state }: RefundCard): Date {
  return (state.is === "approved" && state.refund.movedAt) || (proposal.decidedAt ?? proposal.createdAt);
}

/** The ticket keeps the cards of any earlier customer, and those are none of this one's business. */
export function ownCards({ ticket, cards }: Pick<TicketState, "ticket" | "cards">): RefundCard[] {
  return cards.filter(({ order }) => order.email === ticket.customerEmail);
}

/** What a reply has to say about money. Of the digest it uses enums and ids only. */
export function situationOf(state: TicketState): Situation {
  const { ticket, workspace, thread, orders, digest, digestIsCurrent } = state;
  const cards = ownCards(state);
  const reading = digestIsCurrent && ticket.status === "open" ? digest?.reading : null;
  const answeredAt =
    thread.findLast(({ author, kind }) => author === "support" && kind === "message")?.createdAt ?? new Date(0);
  const untold = cards.filter((card, at) => {
    const isNews = reading?.intent === "refund_status" || lastNews(card) > answeredAt;
    return isNews && (at === 0 || card.state.is === "approved");
  });
  const obstacle = reading ? foreseeObstacle(reading, orders, workspace.rules)?.rule : undefined;
  return { ticket, workspace, cards: untold.reverse(), obstacle };
}
