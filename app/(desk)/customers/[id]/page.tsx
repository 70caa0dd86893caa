import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CustomerTickets } from "@/components/customers/customer-tickets";
import { OrderTable } from "@/components/orders/order-table";
import { RefundHistory } from "@/components/orders/refund-history";
import { PageHeader, Pager } from "@/components/ui/page";
import { Figures, Section } from "@/components/ui/section";
import { viewCustomer } from "@/lib/customers/view-customer";
import { orNotFound, parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { formatMoney } from "@/lib/money/money";
import { rowId } from "@/lib/runtime/inputs";
import { idPageInput } from "@/lib/runtime/paging";

export const metadata: Metadata = { title: "Customer" };

export default async function CustomerPage({
  params,
  searchParams,
}: SearchProps & { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const [id, page] = [rowId.parse((await params).id), parseQuery(idPageInput, await searchParams)];
  const { email, totals, orders, history, tickets } = await viewCustomer(person, id, page).catch(orNotFound);
  return (
    <>
      <PageHeader title={email} />
      {totals.length > 0 && (
        <Section title="Totals">
          {totals.map(({ currency, orders: count, paid, refunded }) => (
            <Figures
              key={currency}
              figures={[
                [`Orders in ${currency}`, count.toLocaleString("en")],
                ["Paid", formatMoney({ amount: paid, currency })],
                ["Refunded", formatMoney({ amount: refunded, currency })],
              ]}
            />
          ))}
        </Section>
      )}
      <Section title="Orders" note={totals.length === 0 && "No order is under this address."}>
        {orders.rows.length > 0 && <OrderTable orders={orders.rows} />}
        <Pager cursor={orders.nextCursor} />
      </Section>
      <RefundHistory history={history} />
      <CustomerTickets tickets={tickets} />
    </>
  );
}
