import "server-only";
import { eq, inArray } from "drizzle-orm";
import type { Tx } from "@/db/client";
import {
  digests,
  members,
  orders,
  type Proposal,
  type Reading,
  type Refund,
  type RefundPayload,
  type Rules,
  refunds,
  type Ticket,
  tickets,
} from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { loadRefundedOrders } from "@/lib/customers/refunded-orders";
import { type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { explainPolicy, type PolicyExplanation } from "@/lib/refunds/explain-policy";
import { approvalObjection, type Objection } from "@/lib/refunds/policy";
import { found } from "@/lib/runtime/refusal";
import { loadAuthorities } from "./load-authorities";
import { type OrderChange, orderChanges } from "./order-changes";

const EARLIER_ORDERS_SHOWN = 3;

export type CardState =
  | { is: "open" /** Why the viewer cannot approve it. */; objection: Objection | null; policy: PolicyExplanation }
  | { is: "order_changed"; changes: OrderChange[] }
  | { is: "approved"; refund: Refund }
  | { is: "expired" | "declined" | "voided" };

export type RefundCard = {
  proposal: Proposal<RefundPayload>;
  state: CardState;
  ticket: Ticket;
  order: OrderWithBalance;
  rules: Rules;
  /** The customer's latest other orders with a refund, and the number left out. Only on a pending proposal. */
  earlier: { orders: OrderWithBalance[]; more: number };
  reading: Reading | null;
  requester: string;
  decider: string | null;
};

function byId<T extends { id: string }>(rows: T[]): (id: string) => T {
  const index = new Map(rows.map((row) => [row.id, row]));
  return (id) => found(index.get(id), "record");
}

/** All that the cards for these proposals show to this person, in a fixed number of queries. */
export async function loadRefundCards(
  tx: Tx,
  viewer: Caller,
  rules: Rules,
  list: Proposal<RefundPayload>[],
): Promise<RefundCard[]> {
  if (list.length === 0) return [];
  const pending = list.filter(({ status }) => status === "pending");
  const approvedIds = list.flatMap(({ id, status }) => (status === "approved" ? id : []));
  const ticketIds = list.map(({ ticketId }) => ticketId);
  const orderIds = list.map(({ payload }) => payload.orderId);

  const ticketOf = byId(
    await tx
      .select({ id: tickets.id, ticket: tickets, reading: digests.reading })
      .from(tickets)
      .leftJoin(digests, eq(digests.ticketId, tickets.id))
      .where(inArray(tickets.id, ticketIds)),
  );
  const orderRows = await tx.select().from(orders).where(inArray(orders.id, orderIds));
  const emails = pending.flatMap(({ ticketId }) => ticketOf(ticketId).ticket.customerEmail ?? []);
  // One more than is shown, as the card's own order may be among them.
  const refunded = await loadRefundedOrders(tx, emails, EARLIER_ORDERS_SHOWN + 1);
  const orderOf = byId(await withBalances(tx, [...orderRows, ...refunded.map(({ order }) => order)]));
  const refundRows =
    approvedIds.length === 0 ? [] : await tx.select().from(refunds).where(inArray(refunds.proposalId, approvedIds));
  const memberOf = byId(await tx.select({ id: members.id, name: members.name, role: members.role }).from(members));
  const authorityOf = await loadAuthorities(tx, [
    ...new Set(pending.flatMap(({ requestedBy }) => [requestedBy, viewer.memberId])),
  ]);
  const now = new Date();

  function openState(proposal: Proposal<RefundPayload>, order: OrderWithBalance): CardState {
    const { payload, escalated, requestedBy, createdAt: askedAt } = proposal;
    const refund = { amount: payload.amount, lines: payload.lines, order, left: order.balance.left, rules, askedAt };
    const isRequester = viewer.memberId === requestedBy;
    const own = authorityOf({ id: viewer.memberId, role: viewer.role }, order.currency);
    const requester = isRequester ? undefined : authorityOf(memberOf(requestedBy), order.currency);
    return {
      is: "open",
      objection: approvalObjection({ ...own, isRequester }, escalated, refund),
      policy: explainPolicy(refund, escalated, { viewer: own, requester }),
    };
  }

  function stateOf(proposal: Proposal<RefundPayload>, order: OrderWithBalance): CardState {
    const { status, payload } = proposal;
    if (status === "approved") {
      const refund = refundRows.find((row) => row.proposalId === proposal.id);
      return { is: status, refund: found(refund, "refund") };
    }
    if (status !== "pending") return { is: status };
    if (proposal.expiresAt <= now) return { is: "expired" };
    if (order.version !== payload.order.version)
      return { is: "order_changed", changes: orderChanges(payload.order, order) };
    return openState(proposal, order);
  }

  function earlierThan({ status }: Proposal, own: OrderWithBalance): RefundCard["earlier"] {
    const theirs = status === "pending" ? refunded.filter(({ order }) => order.email === own.email) : [];
    const shown = theirs.filter(({ order }) => order.id !== own.id).slice(0, EARLIER_ORDERS_SHOWN);
    const others = (theirs[0]?.outOf ?? 0) - (own.balance.left < own.total ? 1 : 0);
    return { orders: shown.map(({ order }) => orderOf(order.id)), more: Math.max(0, others - shown.length) };
  }

  return list.map((proposal) => {
    const { ticket, reading } = ticketOf(proposal.ticketId);
    const order = orderOf(proposal.payload.orderId);
    return {
      proposal,
      state: stateOf(proposal, order),
      ticket,
      order,
      rules,
      earlier: earlierThan(proposal, order),
      reading,
      requester: memberOf(proposal.requestedBy).name,
      decider: proposal.decidedBy && memberOf(proposal.decidedBy).name,
    };
  });
}
