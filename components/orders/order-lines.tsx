import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Table } from "@/components/ui/page";
import type { Rules } from "@/db/schema";
import { formatMoney } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { excludedLines } from "@/lib/refunds/excluded-products";

export function OrderLines({ order, rules }: { order: OrderWithBalance; rules: Rules }): ReactNode {
  const { currency, shipping, balance } = order;
  const money = (amount: number): string => formatMoney({ amount, currency });
  const excluded = excludedLines(balance.lines, rules);
  return (
    <Table columns={["Item", "Quantity", "List price, each", "Paid", "Refunded"]}>
      {balance.lines.map((line) => (
        <tr key={line.key} className="tabular-nums">
          <td className="min-w-40 wrap-anywhere">
            <Text of={line.title} /> {excluded.includes(line) && <Badge tone="warn">Not refundable</Badge>}
            {line.sku && (
              <span className="block text-xs text-muted">
                <Text of={line.sku} />
              </span>
            )}
          </td>
          <td>{line.quantity}</td>
          <td className="text-muted">{money(line.unitPrice)}</td>
          <td>{money(line.paid)}</td>
          <td className="whitespace-nowrap">
            {line.quantityLeft < line.quantity &&
              `${line.quantity - line.quantityLeft} for ${money(line.paid - line.amountLeft)}`}
          </td>
        </tr>
      ))}
      {shipping > 0 && (
        <tr className="tabular-nums">
          <td colSpan={3}>Shipping</td>
          <td>{money(shipping)}</td>
          <td>{balance.shippingLeft < shipping && money(shipping - balance.shippingLeft)}</td>
        </tr>
      )}
    </Table>
  );
}
