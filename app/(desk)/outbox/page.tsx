import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { Letter } from "@/components/replies/letter";
import { Empty, PageHeader, Pager } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { listOutbox } from "@/lib/replies/list-outbox";
import { idPageInput } from "@/lib/runtime/paging";

export const metadata: Metadata = { title: "Outbox" };

export default async function OutboxPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const { rows, nextCursor } = await listOutbox(person, parseQuery(idPageInput, await searchParams));
  return (
    <>
      <PageHeader title="Outbox">
        <p className="text-muted">No mail server is connected, so mail stays here and is not delivered.</p>
      </PageHeader>
      {rows.length === 0 && (
        <Empty title="No mail yet">A reply or a forward that you send from a ticket lands here.</Empty>
      )}
      <div className="max-w-3xl space-y-4 p-5">
        {rows.map(({ id, ticketId, createdAt, recipient, subject, body }) => (
          <article key={id} className="card space-y-3 p-4">
            <p className="eyebrow justify-between">
              <Time at={createdAt} />
              <Link href={`/tickets/${ticketId}`} prefetch={false} className="link">
                Open ticket
              </Link>
            </p>
            <Letter to={recipient} subject={subject} body={body} />
          </article>
        ))}
      </div>
      <Pager cursor={nextCursor} />
    </>
  );
}
