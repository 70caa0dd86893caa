import Link from "next/link";
import type { ReactNode } from "react";
import { Table } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { formatMoney } from "@/lib/money/money";
import type { RefundRow } from "@/lib/refunds/list-refunds";
import { RefundBadge, reasonFor } from "./refund-status";

export function RefundTable({ rows }: { rows: RefundRow[] }): ReactNode {
  return (
    <Table columns={["Order", "Amount", "Status", "Customer", "Provider", "Approved"]}>
      {rows.map(({ refund, order, account, approver, ticketId }) => (
        <tr key={refund.id}>
          <td>
            <Link href={`/tickets/${ticketId}`} prefetch={false} className="link font-medium">
              {order.number}
            </Link>
          </td>
          <td className="whitespace-nowrap tabular-nums">{formatMoney(refund)}</td>
          <td className="max-w-64 min-w-40">
            <RefundBadge status={refund.status} />
            <p className="pt-1 text-xs text-muted first-letter:uppercase empty:hidden">{reasonFor(refund)}</p>
          </td>
          <td>{order.email}</td>
          <td className="whitespace-nowrap">
            {account ? `Stripe${account.live ? "" : " (test)"}` : "Ledger"}
            {account && <p className="font-mono text-xs text-muted">{refund.providerReference}</p>}
          </td>
          <td className="whitespace-nowrap text-muted">
            <Time at={refund.createdAt} /> by {approver}
          </td>
        </tr>
      ))}
    </Table>
  );
}
