import type { OrderState } from "@/db/schema";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { formatMoney } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";

export type OrderChange = { what: string | Untrusted; before: string; now: string };

export function orderChanges(before: OrderState, order: OrderWithBalance): OrderChange[] {
  const money = (amount: number): string => formatMoney({ amount, currency: order.currency });
  const describe = (lines: OrderState["lines"], key: string): string => {
    const line = lines.find((candidate) => candidate.key === key);
    return line ? `${line.quantity} for ${money(line.paid)}` : "not on the order";
  };
  const titles = new Map([...before.lines, ...order.lines].map(({ key, title }) => [key, title]));
  return [
    { what: "Payment", before: before.paymentState, now: order.paymentState },
    { what: "Order total", before: money(before.total), now: money(order.total) },
    { what: "Left to refund", before: money(before.left), now: money(order.balance.left) },
    ...[...titles].map(([key, what]) => ({
      what,
      before: describe(before.lines, key),
      now: describe(order.lines, key),
    })),
  ].filter((change) => change.before !== change.now);
}
