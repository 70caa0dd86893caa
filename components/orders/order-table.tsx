import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Table } from "@/components/ui/page";
import { formatMoney } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { isoDate } from "@/lib/runtime/time";
import { CustomerLink, OrderLink } from "./links";

function OrderRow({ order, withCustomer }: { order: OrderWithBalance; withCustomer: boolean }): ReactNode {
  const { currency, email, lines, balance } = order;
  return (
    <tr className="whitespace-nowrap">
      <td className="font-medium">
        <OrderLink order={order} />
      </td>
      <td className="text-muted">{isoDate(order.placedAt)}</td>
      {withCustomer && (
        <td>
          {email ? <CustomerLink via={order}>{email}</CustomerLink> : <span className="text-muted">No email</span>}
        </td>
      )}
      <td className="max-w-80 truncate text-muted">
        <Text of={lines[0]?.title ?? null} />
        {lines.length > 1 && ` and ${lines.length - 1} more`}
      </td>
      <td className="tabular-nums">
        {formatMoney({ amount: order.total, currency })}{" "}
        {order.paymentState === "unpaid" && <Badge tone="warn">Not paid</Badge>}
      </td>
      <td className="tabular-nums">{balance.refunded > 0 && formatMoney({ amount: balance.refunded, currency })}</td>
    </tr>
  );
}

export function OrderTable({
  orders,
  withCustomer = false,
}: {
  orders: OrderWithBalance[];
  withCustomer?: boolean;
}): ReactNode {
  return (
    <Table columns={["Order", "Placed", ...(withCustomer ? ["Customer"] : []), "Items", "Total", "Refunded"]}>
      {orders.map((order) => (
        <OrderRow key={order.id} order={order} withCustomer={withCustomer} />
      ))}
    </Table>
  );
}
