import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Table } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { formatMoney } from "@/lib/money/money";
import type { PreviewedOrder } from "@/lib/orders/imports/load-imports";
import { isoDate } from "@/lib/runtime/time";

const LINES_SHOWN = 4;

const OUTCOMES: Record<PreviewedOrder["outcome"], [Tone, string]> = {
  create: ["good", "New"],
  update: ["accent", "Changed"],
  keep: ["plain", "Unchanged"],
  refuse: ["bad", "Refused"],
};

function OrderRow({ order }: { order: PreviewedOrder }): ReactNode {
  const { lines, currency } = order;
  const money = (amount: number): string => formatMoney({ amount, currency });
  const [tone, outcome] = OUTCOMES[order.outcome];
  return (
    <tr>
      <td className="font-medium whitespace-nowrap">
        {order.number} <Badge tone={tone}>{outcome}</Badge>
      </td>
      <td className="whitespace-nowrap text-muted">{isoDate(order.placedAt)}</td>
      <td>{order.email ?? <span className="text-muted">No email</span>}</td>
      <td className="min-w-64">
        {lines.slice(0, LINES_SHOWN).map(({ title, quantity, paid }, index) => (
          <p key={index}>
            {quantity} × <Text of={title} /> <span className="text-muted tabular-nums">{money(paid)}</span>
          </p>
        ))}
        {lines.length > LINES_SHOWN && <p className="text-muted">and {lines.length - LINES_SHOWN} more</p>}
      </td>
      <td className="whitespace-nowrap tabular-nums">{money(order.shipping)}</td>
      <td className="whitespace-nowrap tabular-nums">
        {money(order.total)} {order.paymentState === "unpaid" && <Badge tone="warn">Not paid</Badge>}
        {order.unreconciled && <Badge tone="warn">Does not add up</Badge>}
        {order.refunded > 0 && <p className="text-muted">{money(order.refunded)} refunded</p>}
      </td>
      <td className="max-w-44 truncate text-muted">
        <Text of={order.paymentReference} fallback="None" />
      </td>
    </tr>
  );
}

export function FirstOrders({ orders }: { orders: PreviewedOrder[] }): ReactNode {
  if (orders.length === 0) return null;
  return (
    <Section title="First orders, as read" hint="Each line shows what was paid for it, after discounts and tax.">
      <Table columns={["Order", "Placed", "Customer", "Lines", "Shipping", "Total", "Payment"]}>
        {orders.map((order) => (
          <OrderRow key={order.row} order={order} />
        ))}
      </Table>
    </Section>
  );
}
