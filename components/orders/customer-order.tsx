import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { isoDate } from "@/lib/runtime/time";
import { AmountRow } from "./amount-row";
import { OrderLink } from "./links";

export function CustomerOrder({ order, children }: { order: OrderWithBalance; children: ReactNode }): ReactNode {
  const { currency, balance } = order;
  return (
    <section aria-label={`Order ${order.number}`} className="card space-y-2 p-3 text-[13px]">
      <header className="flex items-center gap-2">
        <h3 className="font-semibold">
          <OrderLink order={order} />
        </h3>
        {order.paymentState === "unpaid" && <Badge tone="warn">Not paid</Badge>}
        <span className="ml-auto text-xs text-muted">{isoDate(order.placedAt)}</span>
      </header>
      <div className="space-y-1 text-muted">
        {order.lines.map(({ key, title, quantity, paid }) => (
          <AmountRow key={key} amount={paid} currency={currency}>
            {quantity} × <Text of={title} />
          </AmountRow>
        ))}
        {order.shipping > 0 && (
          <AmountRow amount={order.shipping} currency={currency}>
            Shipping
          </AmountRow>
        )}
      </div>
      <div className="space-y-1 border-t pt-2">
        <AmountRow strong amount={order.total} currency={currency}>
          Total
        </AmountRow>
        {balance.refunded > 0 && (
          <AmountRow amount={balance.refunded} currency={currency}>
            Refunded
          </AmountRow>
        )}
        {balance.reserved > 0 && (
          <AmountRow amount={balance.reserved} currency={currency}>
            Reserved
          </AmountRow>
        )}
      </div>
      {children}
    </section>
  );
}
