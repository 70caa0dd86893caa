import type { Order } from "./catalog";
import { type Chosen, chooseLines, linesOn } from "./choose-lines";
import { chooseOrder, type Doubt } from "./choose-order";
import { written } from "./clauses";
import { wishesOfThread } from "./follow-ups";
import { asksForShare, conditionalRequests } from "./hedges";
import type { Mention } from "./mentions";
import { findOrder } from "./order-numbers";
import { clausesOf, type Thread } from "./thread";
import { amountIn } from "./tokens";
import type { Wishes } from "./wishes";

export type Refund = { order: Order; lines: Chosen; shipping: boolean };

const WHICH_ITEMS: Doubt = { question: "Which items should be refunded?" };
const NOT_ON_ORDER: Doubt = { question: "The customer names something that is not on the order. Which item is meant?" };
export const TOO_LONG: Doubt = {
  question: "The request is too long to read by rules. Which items should be refunded?",
};
/** Mentions are compared in pairs, so their number is capped. */
const MOST_MENTIONS = 300;
const MOST_TURNS = 50;
const MOST_LINES = 250;
const MOST_UNITS = 100_000;

function allBut(order: Order, spared: Mention[]): Chosen | Doubt {
  const lines: Chosen = new Map(
    order.lines.filter(({ quantity }) => quantity > 0).map((line) => [line, line.quantity]),
  );
  for (const mention of spared) {
    const [product, another] = linesOn(order, mention);
    const inPart =
      product &&
      product.line.quantity > 1 &&
      (!mention.plural || typeof mention.count === "number" || mention.count === "some");
    if (!product || another || inPart) return { question: "Which items is the customer keeping?" };
    lines.delete(product.line);
  }
  return lines;
}

function chooseFrom(order: Order, wishes: Wishes): Omit<Refund, "order"> | Doubt {
  const { wanted, kept, undecided, praised, scope } = wishes;
  if (scope && (wanted.length === 0 || scope === "rest")) {
    const spared = scope === "rest" ? [...kept, ...praised] : kept;
    const mayMeanLess =
      scope !== "everything" &&
      order.lines.length > 1 &&
      (undecided.length > 0 || (scope === "order" && praised.length > 0));
    const mayMeanFewer = scope === "order" && wishes.counts.some((count) => count !== "all");
    if (mayMeanLess || mayMeanFewer || (scope === "rest" && spared.length === 0)) return WHICH_ITEMS;
    if (undecided.some((mention) => linesOn(order, mention).length === 0)) return NOT_ON_ORDER;
    const lines = allBut(order, spared);
    return "question" in lines ? lines : { lines, shipping: wishes.shipping ?? spared.length === 0 };
  }
  const shipping = wishes.shipping ?? false;
  if (wanted.length === 0) {
    if (shipping) return { lines: new Map(), shipping };
    const [only, second] = order.lines;
    const nothingNamed = kept.length + undecided.length + praised.length === 0;
    return only?.quantity === 1 && !second && nothingNamed ? { lines: new Map([[only, 1]]), shipping } : WHICH_ITEMS;
  }
  const lines = chooseLines(order, wishes);
  if ("question" in lines) return lines;
  const isChosen = (mention: Mention): boolean => linesOn(order, mention).some(({ line }) => lines.has(line));
  const keptHere = kept.filter(({ orderNumber }) => !orderNumber || findOrder([order], orderNumber));
  const torn = keptHere.find(
    (mention) => isChosen(mention) && linesOn(order, mention).every(({ line }) => lines.has(line)),
  );
  if (torn) return { question: "The customer both returns and keeps or exchanges the same item. Which do they want?" };
  const forgotten = undecided.find(
    (mention) => !isChosen(mention) && !kept.some((other) => other.products[0] === mention.products[0]),
  );
  if (forgotten) return { question: `Should ${forgotten.products[0]?.line.title} be refunded too?` };
  if (scope === "everything" && lines.size < order.lines.length) return WHICH_ITEMS;
  return { lines, shipping: wishes.shipping ?? scope === "everything" };
}

/** Either exactly what the customer asked to have refunded, or the question that stands in the way. */
export function chooseRefund(thread: Thread, orders: Order[]): Refund | Doubt {
  const clauses = clausesOf(thread);
  if ([...thread.subject, ...clauses].flatMap(({ mentions }) => mentions).length > MOST_MENTIONS) return TOO_LONG;
  if (thread.turns.length > MOST_TURNS) return TOO_LONG;
  const wishes = wishesOfThread(thread);
  const order = chooseOrder(thread, orders, wishes.wanted);
  if ("question" in order) return order;
  const latest = thread.turns.findLast((turn) => turn.clauses.some(({ act }) => act === "refund"))?.clauses ?? [];
  const conditional = new Set(conditionalRequests(latest));
  const firm = latest.filter((clause) => clause.act === "refund" && !conditional.has(clause));
  if (conditional.size > 0 && (firm.length === 0 || [...conditional].some(({ mentions }) => mentions.length > 0)))
    return { question: "The request is not definite. Does the customer want a refund now?" };
  const share: Doubt = { question: "The customer asks for part of a price. What amount, if any, is due?" };
  if (asksForShare([...thread.subject, ...clauses])) return share;
  if (wishes.unknown) return NOT_ON_ORDER;
  const choice = chooseFrom(order, wishes);
  if ("question" in choice) return choice;
  const units = [...choice.lines.values()];
  if (units.length === 0 && !choice.shipping) return WHICH_ITEMS;
  if (units.length > MOST_LINES || units.some((quantity) => quantity > MOST_UNITS)) return TOO_LONG;
  const worth = [...choice.lines].reduce((sum, [line, quantity]) => sum + amountIn(line.price) * quantity, 0);
  const requests = clauses.filter(({ act }) => act === "refund" || act === "expect");
  const prices = new Set([...choice.lines.keys()].map((line) => amountIn(line.price)));
  const sums = [
    ...written(requests, "MONEY").map(amountIn),
    ...wishes.wanted.flatMap(({ details }) => details.filter((stem) => stem.startsWith("$")).map(amountIn)),
  ];
  // A figure rounded to the nearest whole unit still means the full price.
  const isPart = (sum: number): boolean => sum < worth - 1 && ![...prices].some((price) => Math.abs(price - sum) < 1);
  return sums.some(isPart) && (!choice.shipping || wishes.scope) ? share : { order, ...choice };
}
