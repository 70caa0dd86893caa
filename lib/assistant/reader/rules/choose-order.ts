import type { Order } from "./catalog";
import { matchingProducts } from "./choose-lines";
import { namedNumbers } from "./follow-ups";
import type { Mention } from "./mentions";
import { findOrder } from "./order-numbers";
import type { Thread } from "./thread";

/** What staff must find out before a refund can be proposed. */
export type Doubt = { question: string };

export function chooseOrder(thread: Thread, orders: Order[], wanted: Mention[]): Order | Doubt {
  const { tied: written, all } = namedNumbers(thread);
  const tied = written.length + all.length > 0 ? written : thread.onReceipts;
  const foreign = [...new Set([...tied, ...all])].find((number) => !findOrder(orders, number));
  if (foreign) return { question: `Which order is meant? ${foreign} is not one of this customer's orders.` };
  const named = new Set([...new Set(tied)].flatMap((number) => findOrder(orders, number) ?? []));
  if (named.size > 1) return { question: "The request names several orders. Which should be refunded first?" };
  if (orders.length === 0) return { question: "Which order is this about? This customer has none on record." };
  const holding = wanted.map(
    (mention) => new Set(matchingProducts(mention, mention.products).map(({ order }) => order)),
  );
  const possible =
    named.size > 0
      ? [...named]
      : orders.length === 1
        ? orders
        : orders.filter((order) => holding.every((set) => set.has(order)));
  const [order, another] = possible;
  if (!order) return { question: "The items are not all on one order. Which should be refunded first?" };
  return another ? { question: "Which order is this about?" } : order;
}
