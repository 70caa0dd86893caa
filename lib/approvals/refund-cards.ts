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
import { type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { authorityOf } from "@/lib/refunds/authority";
import { type Authority, approvalObjection, type Objection } from "@/lib/refunds/policy";
import { found } from "@/lib/runtime/refusal";
import { type OrderChange, orderChanges } from "./order-changes";

export type CardState =
  | { is: "open" /** Why the viewer cannot approve it. */; objection: Objection | null }
  | { is: "order_changed"; changes: OrderChange[] }
  | { is: "approved"; refund: Refund }
  | { is: "expired" | "declined" | "voided" };

export type RefundCard = {
  proposal: Proposal<RefundPayload>;
  state: CardState;
  ticket: Ticket;
  order: OrderWithBalance;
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
  const ticketRows = await tx
    .select({ id: tickets.id, ticket: tickets, reading: digests.reading })
    .from(tickets)
    .leftJoin(digests, eq(digests.ticketId, tickets.id))
    .where(
      inArray(
        tickets.id,
        list.map(({ ticketId }) => ticketId),
      ),
    );
  const orderRows = await tx
    .select()
    .from(orders)
    .where(
      inArray(
        orders.id,
        list.map(({ payload }) => payload.orderId),
      ),
    );
  const refundRows = await tx
    .select()
    .from(refunds)
    .where(
      inArray(
        refunds.proposalId,
        list.map(({ id }) => id),
      ),
    );
  const ticketOf = byId(ticketRows);
  const orderOf = byId(await withBalances(tx, orderRows));
  const memberOf = byId(await tx.select({ id: members.id, name: members.name }).from(members));
  const authorities = new Map<string, Authority>();
  const now = new Date();

  async function stateOf(proposal: Proposal<RefundPayload>, order: OrderWithBalance): Promise<CardState> {
    const { status, payload } = proposal;
    if (status === "approved")
      return {
        is: status,
        refund: found(
          refundRows.find((row) => row.proposalId === proposal.id),
          "refund",
        ),
      };
    if (status !== "pending") return { is: status };
    if (proposal.expiresAt <= now) return { is: "expired" };
    if (order.version !== payload.order.version)
      return { is: "order_changed", changes: orderChanges(payload.order, order) };

    const authority = authorities.get(order.currency) ?? (await authorityOf(tx, viewer, order.currency));
    authorities.set(order.currency, authority);
    const approver = { ...authority, isRequester: viewer.memberId === proposal.requestedBy };
    const objection = approvalObjection(approver, proposal.escalated, {
      amount: payload.amount,
      order,
      left: order.balance.left,
      rules,
      askedAt: proposal.createdAt,
    });
    return { is: "open", objection };
  }

  const cards: RefundCard[] = [];
  for (const proposal of list) {
    const { ticket, reading } = ticketOf(proposal.ticketId);
    const order = orderOf(proposal.payload.orderId);
    const decider = proposal.decidedBy && memberOf(proposal.decidedBy).name;
    const state = await stateOf(proposal, order);
    cards.push({ proposal, state, ticket, order, reading, requester: memberOf(proposal.requestedBy).name, decider });
  }
  return cards;
}
