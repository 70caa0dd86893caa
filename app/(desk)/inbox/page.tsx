import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { AssistantPanel } from "@/components/assistant/assistant-panel";
import { FilterBar } from "@/components/inbox/filter-bar";
import { Selection } from "@/components/inbox/selection";
import { Watch } from "@/components/live/watch";
import { MailAlarms } from "@/components/mail-servers/mail-alarms";
import { STATUS_LABELS } from "@/components/tickets/status-labels";
import { targetOf } from "@/components/tickets/ticket-commands";
import { TicketList } from "@/components/tickets/ticket-list";
import { Empty, PageHeader, Pager, Tabs } from "@/components/ui/page";
import { SearchBox } from "@/components/ui/search-box";
import { viewConversation } from "@/lib/assistant/planner/view-runs";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { inboxPageState } from "@/lib/live/inbox-state";
import { ticketsInput, type View } from "@/lib/tickets/filters";
import { viewInbox } from "@/lib/tickets/view-desk";
import { ask, clear } from "../assistant/actions";
import { change, merge } from "./actions";

export const metadata: Metadata = { title: "Inbox" };

const TABS: Record<View, string> = { active: "Active", ...STATUS_LABELS, all: "All", automatic: "Automatic" };

function NoTickets({ filtered }: { filtered: boolean }): ReactNode {
  if (filtered) return <Empty title="No tickets here">Try another tab, fewer filters or other words.</Empty>;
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

function asQuery(values: Record<string, string | number | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
}

export default async function InboxPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const { limit, cursor, ...filters } = parseQuery(ticketsInput, await searchParams);
  // Closed tickets are out of the way until somebody looks for one.
  const status = filters.status ?? (filters.q ? "all" : "active");
  const [{ page, choices }, runs] = await Promise.all([
    viewInbox(person, { ...filters, status, limit, cursor }),
    viewConversation(person, null),
  ]);
  const query = asQuery(filters);
  const watched = asQuery({ ...query, page: "inbox", status, limit, cursor: cursor?.join("_") });
  return (
    <>
      <PageHeader title="Inbox">
        <Tabs name="status" current={status} tabs={TABS} query={query} />
        <div className="ml-auto flex gap-2 max-sm:w-full">
          <SearchBox action="/inbox" query={filters.q}>
            {Object.entries(query).map(
              ([name, value]) => name !== "q" && <input key={name} type="hidden" name={name} value={value} />,
            )}
          </SearchBox>
          <Link href="/inbox/briefing" prefetch={false} className="button">
            Briefing
          </Link>
          {can(person, "ticket:create") && (
            <Link href="/tickets/new" prefetch={false} className="button">
              New ticket
            </Link>
          )}
        </div>
      </PageHeader>
      <MailAlarms person={person} />
      <div className="flex grow flex-col xl:flex-row">
        <div className="min-w-0 grow xl:pb-16">
          <Selection
            rows={page.rows.map(targetOf)}
            view={JSON.stringify(watched)}
            choices={choices}
            actions={can(person, "ticket:triage") ? { change, merge } : undefined}
          >
            <FilterBar query={query} choices={choices} />
            {page.rows.length > 0 ? (
              <TicketList tickets={page.rows} team={choices.team} />
            ) : (
              <NoTickets filtered={Object.keys(query).length > 0} />
            )}
          </Selection>
          <Pager cursor={page.nextCursor} query={query} />
        </div>
        {can(person, "assistant:ask") && (
          <aside className="shrink-0 bg-sunken p-4 xl:w-80 xl:border-l 2xl:w-96">
            <AssistantPanel runs={runs} ticketId={null} actions={{ ask, clear }} />
          </aside>
        )}
      </div>
      <Watch query={watched} shown={inboxPageState(page)} />
    </>
  );
}
