import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Empty, PageHeader, Pager, Table } from "@/components/ui/page";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { formatMoney } from "@/lib/money/money";
import { listOrders, type OrderWithBalance } from "@/lib/orders/load-orders";
import { idPageInput } from "@/lib/runtime/paging";
import { isoDate } from "@/lib/runtime/time";

export const metadata: Metadata = { title: "Orders" };

function OrderRow({ order }: { order: OrderWithBalance }): ReactNode {
  const { currency, lines, balance } = order;
  return (
    <tr>
      <td className="font-medium">{order.number}</td>
      <td className="whitespace-nowrap text-muted">{isoDate(order.placedAt)}</td>
      <td>{order.email ?? <span className="text-muted">No email</span>}</td>
      <td className="max-w-80 truncate text-muted">
        <Text of={lines[0]?.title ?? null} />
        {lines.length > 1 && ` and ${lines.length - 1} more`}
      </td>
      <td className="whitespace-nowrap tabular-nums">
        {formatMoney({ amount: order.total, currency })}{" "}
        {order.paymentState === "unpaid" && <Badge tone="warn">Not paid</Badge>}
      </td>
      <td className="tabular-nums">{balance.refunded > 0 && formatMoney({ amount: balance.refunded, currency })}</td>
    </tr>
  );
}

export default async function OrdersPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const { rows, nextCursor } = await listOrders(person, parseQuery(idPageInput, await searchParams));
  return (
    <>
      <PageHeader title="Orders">
        {can(person, "order:import") && (
          <Link href="/orders/import" prefetch={false} className="button ml-auto">
            Import orders
          </Link>
        )}
      </PageHeader>
      {rows.length === 0 ? (
        <Empty title="No orders yet">Refunds are worked out from orders. An admin can import them here.</Empty>
      ) : (
        <Table columns={["Order", "Placed", "Customer", "Items", "Total", "Refunded"]}>
          {rows.map((order) => (
            <OrderRow key={order.id} order={order} />
          ))}
        </Table>
      )}
      <Pager cursor={nextCursor} />
    </>
  );
}
