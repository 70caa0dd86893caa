import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { OrderTable } from "@/components/orders/order-table";
import { Empty, PageHeader, Pager } from "@/components/ui/page";
import { SearchBox } from "@/components/ui/search-box";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { listOrders } from "@/lib/orders/load-orders";
import { ordersInput, searchOrders } from "@/lib/orders/search-orders";

export const metadata: Metadata = { title: "Orders" };

function NoOrders({ searched }: { searched: boolean }): ReactNode {
  if (searched) return <Empty title="No order matches">Type the start of an order number or an email address.</Empty>;
  return <Empty title="No orders yet">Refunds are worked out from orders. An admin can import them.</Empty>;
}

export default async function OrdersPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const input = parseQuery(ordersInput, await searchParams);
  const { q } = input;
  const result = await (q ? searchOrders(person, input) : listOrders(person, input));
  return (
    <>
      <PageHeader title="Orders">
        <SearchBox action="/orders" query={q} placeholder="Number or email" />
        {can(person, "order:import") && (
          <Link href="/orders/import" prefetch={false} className="button">
            Import orders
          </Link>
        )}
      </PageHeader>
      {result.rows.length > 0 ? <OrderTable orders={result.rows} withCustomer /> : <NoOrders searched={q !== ""} />}
      {"nextCursor" in result ? (
        <Pager cursor={result.nextCursor} />
      ) : (
        result.hasMore && (
          <p className="p-4 text-center text-muted">More orders match. Type more to narrow them down.</p>
        )
      )}
    </>
  );
}
