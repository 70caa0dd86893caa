import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { AssistantPanel } from "@/components/assistant/assistant-panel";
import { TicketList } from "@/components/tickets/ticket-list";
import { Empty, PageHeader, Pager, Tabs } from "@/components/ui/page";
import { SearchBox } from "@/components/ui/search-box";
import { viewConversation } from "@/lib/assistant/planner/view-runs";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { listTickets, ticketsInput } from "@/lib/tickets/list-tickets";
import { ask, clear } from "../assistant/actions";

export const metadata: Metadata = { title: "Inbox" };

const TABS = { all: "All", open: "Open", answered: "Answered", automatic: "Automatic" };

function NoTickets({ filtered }: { filtered: boolean }): ReactNode {
  if (filtered) return <Empty title="No tickets here">Try another tab, or other words.</Empty>;
  return (
    <Empty title="Your inbox is empty">
      <Link href="/orders" className="link">
        Import your orders
      </Link>
      , then{" "}
      <Link href="/tickets/new" className="link">
        add a customer's mail
      </Link>
      .
    </Empty>
  );
}

export default async function InboxPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const input = parseQuery(ticketsInput, await searchParams);
  const [{ rows, nextCursor }, runs] = await Promise.all([listTickets(person, input), viewConversation(person, null)]);
  const { status = "all", q } = input;
  return (
    <>
      <PageHeader title="Inbox">
        <Tabs name="status" current={status} tabs={TABS} />
        <SearchBox action="/inbox" query={q}>
          <input type="hidden" name="status" value={status} />
        </SearchBox>
        <Link href="/inbox/briefing" prefetch={false} className="button">
          Briefing
        </Link>
        {can(person, "ticket:create") && (
          <Link href="/tickets/new" prefetch={false} className="button">
            New ticket
          </Link>
        )}
      </PageHeader>
      <div className="flex grow flex-col xl:flex-row-reverse">
        {can(person, "assistant:ask") && (
          <aside className="shrink-0 bg-sunken p-4 max-xl:border-b xl:w-96 xl:border-l">
            <AssistantPanel runs={runs} ticketId={null} actions={{ ask, clear }} />
          </aside>
        )}
        <div className="min-w-0 grow">
          {rows.length > 0 ? <TicketList tickets={rows} /> : <NoTickets filtered={q !== "" || status !== "all"} />}
          <Pager cursor={nextCursor} query={{ status, q }} />
        </div>
      </div>
    </>
  );
}
