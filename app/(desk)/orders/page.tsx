import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { FileField } from "@/components/ui/file-field";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Empty, PageHeader, Pager, Table } from "@/components/ui/page";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { formatMoney } from "@/lib/money/money";
import { MAX_CSV_BYTES } from "@/lib/orders/csv/limits";
import { listOrders, type OrderWithBalance } from "@/lib/orders/load-orders";
import { idPageInput } from "@/lib/runtime/paging";
import { isoDate } from "@/lib/runtime/time";
import { importCsv } from "./actions";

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
      <PageHeader title="Orders" />
      {can(person, "order:import") && (
        <ActionForm action={importCsv} className="space-y-3 border-b p-5 *:max-w-xl">
          <FileField
            label="Shopify order export"
            hint="A CSV file, from Orders → Export. Importing it twice changes nothing."
            accept=".csv,.tsv,.txt"
            maxBytes={MAX_CSV_BYTES}
          />
          <Submit primary busy="Importing…">
            Import
          </Submit>
        </ActionForm>
      )}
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
