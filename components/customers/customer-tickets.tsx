import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Table } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Ticket } from "@/db/schema";
import type { Page } from "@/lib/runtime/paging";

export function CustomerTickets({ tickets: { rows, nextCursor } }: { tickets: Page<Ticket> }): ReactNode {
  const note = rows.length === 0 ? "They have not written." : nextCursor && `These are the latest ${rows.length}.`;
  return (
    <Section title="Tickets" note={note}>
      {rows.length > 0 && (
        <Table columns={["Subject", "State", "Last message"]}>
          {rows.map((ticket) => (
            <tr key={ticket.id}>
              <td className="min-w-40 wrap-anywhere">
                <Link href={`/tickets/${ticket.id}`} prefetch={false} className="font-medium hover:underline">
                  <Text of={ticket.subject} fallback="(no subject)" />
                </Link>
              </td>
              <td className="space-x-1.5">
                <span className="capitalize">{ticket.status}</span>
                {ticket.senderUnverified && <Badge tone="warn">Unverified sender</Badge>}
              </td>
              <td className="text-muted">
                <Time at={ticket.lastMessageAt} />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}
