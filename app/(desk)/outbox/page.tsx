import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OutboxCard } from "@/components/replies/outbox-card";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Notice } from "@/components/ui/notice";
import { Empty, PageHeader, Pager, Tabs } from "@/components/ui/page";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { TROUBLES } from "@/lib/mail-servers/troubles";
import { isUnderWay } from "@/lib/outbox/load-deliveries";
import { listOutbox, outboxInput } from "@/lib/replies/list-outbox";
import { holdOutboxMail, releaseOutboxMail } from "./actions";

export const metadata: Metadata = { title: "Outbox" };

const TABS = { all: "All", undelivered: "Undelivered", held: "Held", waiting: "Waiting", sent: "Sent" };
const ACTIONS = { release: releaseOutboxMail, hold: holdOutboxMail };

export default async function OutboxPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const query = parseQuery(outboxInput, await searchParams);
  const { rows, nextCursor, connected, trouble } = await listOutbox(person, query);
  const actions = connected && can(person, "proposal:decide") ? ACTIONS : undefined;
  return (
    <>
      <PageHeader title="Outbox">
        <Tabs name="show" current={query.mail ? "" : query.show} tabs={TABS} />
        {!connected && (
          <p className="text-muted">No mail server is connected, so mail stays here and is not delivered.</p>
        )}
      </PageHeader>
      <div className="max-w-3xl space-y-4 p-5 empty:hidden">
        {trouble && <Notice tone="bad">Mail is not going out. {TROUBLES[trouble]}</Notice>}
        {rows.map((mail) => (
          <OutboxCard key={mail.id} mail={mail} actions={actions} />
        ))}
      </div>
      {rows.length === 0 && (
        <Empty title="No mail here">A reply or a forward that you send from a ticket lands in the outbox.</Empty>
      )}
      <Pager cursor={nextCursor} query={{ show: query.show }} />
      {rows.some(isUnderWay) && <AutoRefresh />}
    </>
  );
}
