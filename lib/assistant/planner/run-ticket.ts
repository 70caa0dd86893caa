import "server-only";
import type { Tx } from "@/db/client";
import type { Facts, Proposal } from "@/db/schema";
import type { RefundCard } from "@/lib/approvals/refund-cards";
import { lineHandle, orderHandle } from "@/lib/assistant/reader/handles";
import { withMentioned } from "@/lib/assistant/reader/load-sources";
import { mentionsIn, possibleOrders } from "@/lib/assistant/reader/order-mentions";
import type { ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import type { Caller } from "@/lib/auth/actor";
import { type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { isReleased } from "@/lib/refunds/statuses";
import { ownCards } from "@/lib/replies/situation";
import { loadTicketState } from "@/lib/tickets/view-ticket";
import { pointsAtAnOrder } from "./refund-words";

/** A refund in handles. */
export type Choice = NonNullable<ReaderOutput["refund"]>;

/** The ticket as it stood when the run began. Handles are places in `orders`, so they hold for the whole run. */
export type RunTicket = {
  id: string;
  revision: number;
  orders: OrderWithBalance[];
  /** Those that a refund may be on. None, when the only order named is not this customer's. */
  possible: OrderWithBalance[];
  /** The caller pointed at one of several orders without its number. */
  whichOrder: boolean;
  openCard: RefundCard | undefined;
  /** The newest refund proposal, in any state and for any of the ticket's customers. */
  latest: Proposal | undefined;
  /** The open proposal, and what the customer asked for, until the ticket has an approved refund. */
  proposed: Choice | null;
  asked: Choice | null;
  facts: Facts;
};

const MAX_ORDERS = 26;

type Picked = { orderId: string; lines: { key: string; quantity: number }[]; shipping: boolean | number };

function inHandles(picked: Picked | string | undefined, orders: OrderWithBalance[]): Choice | null {
  if (typeof picked !== "object") return null;
  const at = orders.findIndex(({ id }) => id === picked.orderId);
  const lines = orders[at]?.lines.flatMap(({ key }, index) =>
    picked.lines.filter((line) => line.key === key).map(({ quantity }) => ({ line: lineHandle(at, index), quantity })),
  );
  return lines ? { order: orderHandle(at), lines, shipping: Boolean(picked.shipping) } : null;
}

/** `words` are the caller's own. An order that they name counts over one that the thread names. */
export async function loadRunTicket(tx: Tx, caller: Caller, ticketId: string, words: string): Promise<RunTicket> {
  const state = await loadTicketState(tx, caller, ticketId);
  const { ticket, reply, digest, digestIsCurrent } = state;
  const cards = ownCards(state);
  const typed = mentionsIn([{ from: "customer", text: words }]);
  const openCard = cards.find(({ state }) => state.is === "open");
  const older = (await withMentioned(tx, ticket, state.orders, typed)).slice(state.orders.length);
  const all = [...state.orders, ...(await withBalances(tx, older)), ...(openCard ? [openCard.order] : [])];
  const orders = [...new Map(all.map((order) => [order.id, order])).values()].slice(0, MAX_ORDERS);

  const inThread = possibleOrders(orders, state.mentions);
  const possible =
    typed.named.length > 0
      ? possibleOrders(orders, typed)
      : orders.filter((order) => inThread.includes(order) || order.id === openCard?.order.id);
  const reading = digestIsCurrent ? digest?.reading : null;
  const granted = cards.some(({ state }) => state.is === "approved" && !isReleased(state.refund));
  const proposed = inHandles(openCard?.proposal.payload, orders);
  return {
    id: ticket.id,
    revision: ticket.revision,
    orders,
    possible,
    whichOrder: typed.named.length === 0 && orders.length > 1 && pointsAtAnOrder(words),
    openCard,
    latest: state.cards[0]?.proposal,
    proposed,
    asked: granted ? null : inHandles(reading?.refund, orders),
    facts: { customerWants: reading?.intent ?? null, openRefund: proposed, openDraft: reply?.withdrawn === false },
  };
}
