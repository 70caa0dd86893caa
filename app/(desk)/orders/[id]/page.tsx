import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CustomerLink } from "@/components/orders/links";
import { OrderLines } from "@/components/orders/order-lines";
import { RefundHistory } from "@/components/orders/refund-history";
import { Badge } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { Figures, Section } from "@/components/ui/section";
import { orNotFound, requirePerson } from "@/lib/http/page";
import { formatMoney } from "@/lib/money/money";
import { refundedByOthers } from "@/lib/orders/balance";
import { viewOrder } from "@/lib/orders/view-order";
import { rowId } from "@/lib/runtime/inputs";
import { isoDate } from "@/lib/runtime/time";

export const metadata: Metadata = { title: "Order" };

export default async function OrderPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const { order, history, rules } = await viewOrder(person, rowId.parse((await params).id)).catch(orNotFound);
  const { balance, currency, email, paymentReference } = order;
  const refundedElsewhere = refundedByOthers(order);
  const money = (amount: number): string => formatMoney({ amount, currency });
  const paid = order.paymentState === "paid";
  return (
    <>
      <PageHeader title={`Order ${order.number}`}>
        <p className="flex flex-wrap items-center gap-x-4 text-muted wrap-anywhere">
          {email ? <CustomerLink via={order}>{email}</CustomerLink> : "No email"}
          <span>Placed {isoDate(order.placedAt)}</span>
          {paymentReference && <span>Payment {paymentReference}</span>}
          {!paid && <Badge tone="warn">Not paid</Badge>}
        </p>
      </PageHeader>
      <Section
        title="Balance"
        note={refundedElsewhere > 0 && `${money(refundedElsewhere)} was refunded outside this desk, against no line.`}
      >
        <Figures
          figures={[
            ["Total", money(order.total)],
            ["Refunded", money(balance.refunded)],
            ["Reserved", money(balance.reserved)],
            ["Left to refund", money(paid ? balance.left : 0)],
          ]}
        />
      </Section>
      <Section title="Lines" note="Paid is for the whole line, after its share of discounts and tax.">
        <OrderLines order={order} rules={rules} />
      </Section>
      <RefundHistory history={history} />
    </>
  );
}
