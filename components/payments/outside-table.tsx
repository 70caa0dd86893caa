import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Empty, Table } from "@/components/ui/page";
import { formatMoney } from "@/lib/money/money";
import type { OutsideRow } from "@/lib/payments/list-outside";

export function OutsideTable({ rows }: { rows: OutsideRow[] }): ReactNode {
  if (rows.length === 0) {
    return <Empty title="Nothing from outside">Refunds made in Stripe's dashboard, and disputes, appear here.</Empty>;
  }
  return (
    <Table columns={["Order", "Refunded outside", "Dispute", "Total", "Customer", "Payment"]}>
      {rows.map(({ payment, order: { number, email, total, currency, paymentReference } }) => (
        <tr key={payment.id} className="whitespace-nowrap tabular-nums">
          <td className="font-medium">{number}</td>
          <td>{payment.refundedOutside > 0 && formatMoney({ amount: payment.refundedOutside, currency })}</td>
          <td>
            <span className="capitalize">{payment.disputeStatus?.replaceAll("_", " ")}</span>{" "}
            {!payment.refundable && <Badge tone="bad">Not refundable</Badge>}
          </td>
          <td>{formatMoney({ amount: total, currency })}</td>
          <td>{email}</td>
          <td className="font-mono text-xs text-muted">{paymentReference}</td>
        </tr>
      ))}
    </Table>
  );
}
