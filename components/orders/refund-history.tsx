import Link from "next/link";
import type { ReactNode } from "react";
import { RefundBadge } from "@/components/refunds/refund-status";
import { Table } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { formatMoney } from "@/lib/money/money";
import type { PastRefund } from "@/lib/orders/refund-history";
import type { Page } from "@/lib/runtime/paging";
import { OrderLink } from "./links";

function Row({ refund, orderNumber, ticketId, approver }: PastRefund): ReactNode {
  return (
    <tr className="whitespace-nowrap">
      <td className="font-medium tabular-nums">{formatMoney(refund)}</td>
      <td>
        <RefundBadge status={refund.status} />
      </td>
      <td>
        <OrderLink order={{ id: refund.orderId, number: orderNumber }} />
      </td>
      <td className="text-muted">
        <Time at={refund.createdAt} /> by {approver}
      </td>
      <td>
        <Link href={`/tickets/${ticketId}`} prefetch={false} className="link">
          Open
        </Link>
      </td>
    </tr>
  );
}

export function RefundHistory({ history: { rows, nextCursor } }: { history: Page<PastRefund> }): ReactNode {
  const note =
    rows.length === 0 ? "None made through this desk." : nextCursor && `These are the latest ${rows.length}.`;
  return (
    <Section title="Refunds" note={note}>
      {rows.length > 0 && (
        <Table columns={["Amount", "State", "Order", "Approved", "Ticket"]}>
          {rows.map((row) => (
            <Row key={row.refund.id} {...row} />
          ))}
        </Table>
      )}
    </Section>
  );
}
