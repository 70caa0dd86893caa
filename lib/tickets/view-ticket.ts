import "server-only";
import { inWorkspace } from "@/db/client";
import type { Digest, Message, Proposal, Reading, ReplyPayload, Rules, Ticket, Workspace } from "@/db/schema";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { isRefund, isReply, loadProposals } from "@/lib/approvals/load-proposals";
import { loadRefundCards, type RefundCard } from "@/lib/approvals/refund-cards";
import { loadSources } from "@/lib/assistant/reader/load-sources";
import type { Caller, Person } from "@/lib/auth/actor";
import { type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { planRefund } from "@/lib/refunds/plan-refund";
import { denial, type Objection } from "@/lib/refunds/policy";
import { priceRefund } from "@/lib/refunds/price-refund";
import { draftReply } from "@/lib/replies/draft-reply";

export type TicketView = {
  ticket: Ticket;
  workspace: Workspace;
  thread: Message[];
  orders: OrderWithBalance[];
  digest: Digest | undefined;
  digestIsCurrent: boolean;
  /** Newest first. */
  cards: RefundCard[];
  reply: Proposal<ReplyPayload> | undefined;
  draft: Untrusted;
};

/** What preparing the refund would run into, so that the draft can say so. */
function foreseeObstacle(reading: Reading, orders: OrderWithBalance[], rules: Rules): Objection | null {
  const plan = planRefund(reading);
  if ("rule" in plan) return plan;
  const order = orders.find(({ id }) => id === plan.orderId);
  if (!order) return null;
  const amount = priceRefund(order.balance, plan.selection)?.amount ?? 0;
  return denial({ amount, order, left: order.balance.left, rules, askedAt: new Date() });
}

/** A refund can fail long after the customer was told of it. */
function lastNews({ proposal, state }: RefundCard): Date {
  return (state.is === "approved" && state.refund.movedAt) || (proposal.decidedAt ?? proposal.createdAt);
}

/** Everything on a ticket's page. It calls no model. */
export function viewTicket(person: Person, ticketId: string): Promise<TicketView> {
  return inWorkspace(person, async (tx) => {
    const sources = await loadSources(tx, ticketId);
    const { ticket, workspace, thread, digest, digestIsCurrent } = sources;
    const orders = await withBalances(tx, sources.orders);
    const proposals = await loadProposals(tx, ticketId);
    const cards = await loadRefundCards(tx, person, workspace.rules, proposals.filter(isRefund));
    const reply = proposals
      .filter(isReply)
      .find(({ status, expiresAt }) => status === "pending" && expiresAt > new Date());

    const answeredAt = thread.findLast(({ author }) => author === "support")?.createdAt ?? new Date(0);
    const card = cards.slice(0, 1).find((latest) => lastNews(latest) > answeredAt);
    const reading = digestIsCurrent && ticket.status === "open" ? digest?.reading : null;
    const obstacle = reading ? foreseeObstacle(reading, orders, workspace.rules)?.rule : undefined;
    const draft = draftReply({ ticket, workspace, card, obstacle });
    return { ticket, workspace, thread, orders, digest, digestIsCurrent, cards, reply, draft };
  });
}

/** The ticket for the API. `reading` is null unless the digest is current. */
export async function getTicket(
  caller: Caller,
  ticketId: string,
): Promise<{ ticket: Ticket; thread: Message[]; reading: Reading | null }> {
  const { ticket, thread, digest, digestIsCurrent } = await inWorkspace(caller, (tx) => loadSources(tx, ticketId));
  return { ticket, thread, reading: (digestIsCurrent && digest?.reading) || null };
}
