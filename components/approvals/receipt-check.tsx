import Link from "next/link";
import type { ReactNode } from "react";
import { fileAnchor } from "@/components/attachments/file-links";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { Receipt } from "@/db/schema";
import type { RefundCard } from "@/lib/approvals/refund-cards";
import { type Comparison, compareReceipt } from "@/lib/attachments/compare-receipt";
import { formatMoney } from "@/lib/money/money";

/** What an attached receipt says, beside what the order records say. */
export function ReceiptCheck({ receipt, card: { ticket, order } }: { receipt: Receipt; card: RefundCard }): ReactNode {
  const verdicts = compareReceipt(receipt, order);
  const rows: [field: keyof Comparison, label: string, real: string][] = [
    ["orderNumber", "Order", order.number],
    ["amount", "Total", formatMoney({ amount: order.total, currency: order.currency })],
    ["currency", "Currency", order.currency],
  ];
  return (
    <section aria-label="Receipt" className="space-y-1 border-t pt-2 text-xs">
      <p className="text-muted">
        Read from{" "}
        <Link href={`/tickets/${ticket.id}#${fileAnchor(receipt)}`} prefetch={false} className="underline">
          <Text of={receipt.filename} />
        </Link>
        {receipt.byOcr && " by OCR, which may misread"}. Anyone can make a receipt.
      </p>
      <dl className="space-y-1">
        {rows.map(([field, label, real]) => (
          <div key={field} className="flex items-baseline gap-3">
            <dt className="w-14 shrink-0 text-muted">{label}</dt>
            <dd className="flex min-w-0 grow flex-wrap items-baseline justify-between gap-x-2">
              <Text of={receipt[field]} fallback="Not found" />
              {verdicts[field] === "same" && <Badge>Same as the order</Badge>}
              {verdicts[field] === "differs" && <Badge tone="bad">Differs: ours is {real}</Badge>}
              {verdicts[field] === "unclear" && <Badge tone="warn">Compare: ours is {real}</Badge>}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
