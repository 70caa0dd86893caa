import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/notice";
import { PageHeader, Pager, Table } from "@/components/ui/page";
import { type AuditRow, listEvents } from "@/lib/audit/list-events";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { idPageInput } from "@/lib/runtime/paging";

export const metadata: Metadata = { title: "Audit log" };

const TONES: Partial<Record<AuditRow["decision"], Tone>> = {
  denied: "bad",
  failed: "bad",
  escalate: "warn",
  approved: "good",
  succeeded: "good",
};

function who({ principal, memberName }: AuditRow): string {
  return principal.startsWith("key:") ? `API key of ${memberName}` : (memberName ?? "System");
}

export default async function AuditPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("audit:read");
  const { rows, nextCursor } = await listEvents(person, parseQuery(idPageInput, await searchParams));
  return (
    <>
      <PageHeader title="Audit log">
        <p className="text-muted">Every step, refusals too. It holds no message content and cannot be edited.</p>
      </PageHeader>
      <Table columns={["Time (UTC)", "Who", "Step", "Decision", "Reason", "Target"]}>
        {rows.map((event) => (
          <tr key={event.id} className="whitespace-nowrap">
            <td className="text-muted tabular-nums">{event.createdAt.toISOString().slice(0, 19).replace("T", " ")}</td>
            <td>{who(event)}</td>
            <td>{event.tool}</td>
            <td>
              <Badge tone={TONES[event.decision]}>{event.decision}</Badge>
            </td>
            <td className="text-muted">{event.reason}</td>
            <td className="font-mono text-xs text-muted">{event.target}</td>
          </tr>
        ))}
      </Table>
      <Pager cursor={nextCursor} />
    </>
  );
}
