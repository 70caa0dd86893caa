import { v7 } from "uuid";
import type { Order, Reading } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Intent } from "@/db/vocabulary";
import { describeFailure } from "@/lib/assistant/models/model-failure";
import type { Model } from "@/lib/assistant/models/models";
import { findMentions } from "@/lib/assistant/reader/order-mentions";
import { readTicket } from "@/lib/assistant/reader/read-ticket";
import { parseAmount, toDecimal } from "@/lib/money/money";
import { balanceOf, sum } from "@/lib/orders/balance";
import { planRefund } from "@/lib/refunds/plan-refund";
import { priceRefund } from "@/lib/refunds/price-refund";
import { after, DAY } from "@/lib/runtime/time";
import type { Task } from "./task";

/** A refund in words that can be compared. Two lines with the same title and price are interchangeable. */
export type Proposed = { order: string; lines: string; amount: string };

export type Result = {
  task: Task;
  expected: Proposed | null | undefined;
  intent: Intent | null;
  proposed: Proposed | null;
  failure: string | null;
  tokens: number;
};

function toOrder({ number, currency, ...order }: Task["orders"][number], index: number): Order {
  const minor = (decimal: string): number => parseAmount(decimal, currency) ?? 0;
  const lines = order.lines.map(({ title, quantity, price, paid }, at) => ({
    key: String(at + 1),
    title: untrusted(title),
    quantity,
    unitPrice: minor(price),
    paid: paid === undefined ? quantity * minor(price) : minor(paid),
  }));
  const shipping = minor(order.shipping);
  const placedAt = after(-(index + 1) * 3 * DAY);
  const row = { workspaceId: "", id: number, createdAt: placedAt, version: 1, email: null, wasPaid: false };
  const payment = { paymentState: "paid", paymentReference: null, refundedInExport: 0, refundedElsewhere: 0 } as const;
  return {
    ...row,
    ...payment,
    number,
    currency,
    placedAt,
    lines,
    shipping,
    total: sum(lines, ({ paid }) => paid) + shipping,
  };
}

function describe(task: Task, refund: NonNullable<Task["refund"]>): Proposed {
  const { lines = [], currency = "USD" } = task.orders.find(({ number }) => number === refund.order) ?? {};
  const items = refund.lines.map(
    ({ line, quantity }) => `${quantity} × ${lines[line - 1]?.title} at ${lines[line - 1]?.price}`,
  );
  return {
    order: refund.order,
    lines: [...items.sort(), ...(refund.shipping ? ["shipping"] : [])].join(", "),
    amount: toDecimal({ amount: parseAmount(refund.amount, currency) ?? 0, currency }),
  };
}

/** What the desk would put on the card, before policy has its say. */
function propose(task: Task, reading: Reading, orders: Order[]): Proposed | null {
  const plan = planRefund(reading);
  if ("rule" in plan) return null;
  const order = orders.find(({ id }) => id === plan.orderId);
  const price = order && priceRefund(balanceOf(order, []), plan.selection);
  if (!price) return null;
  return describe(task, {
    order: order.number,
    lines: price.lines.map(({ key, quantity }) => ({ line: Number(key), quantity })),
    shipping: price.shipping > 0,
    amount: toDecimal({ amount: price.amount, currency: order.currency }),
  });
}

/** Runs one task through the desk's own reader, handle resolution and pricing. It needs no database. */
export async function runTask(model: Model, task: Task): Promise<Result> {
  const ticket = { subject: untrusted(task.subject) };
  const thread = task.messages.map(
    ({ from, text }) =>
      ({ id: v7(), author: from, kind: "message", text: untrusted(text), createdAt: new Date() }) as const,
  );
  const orders = task.orders.map(toOrder);
  const outcome = await readTicket(model, { ticket, thread, orders, mentions: findMentions(ticket, thread) }).then(
    ({ reading, tokens }) => ({
      intent: reading.intent,
      proposed: propose(task, reading, orders),
      failure: null,
      tokens,
    }),
    (error: unknown) => ({ intent: null, proposed: null, failure: describeFailure(error), tokens: 0 }),
  );
  return { task, expected: task.refund && describe(task, task.refund), ...outcome };
}
