import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { ConnectionTrouble } from "@/components/payments/connection-trouble";
import { OutsideTable } from "@/components/payments/outside-table";
import { FilterBar } from "@/components/refunds/refund-filters";
import { RefundTable } from "@/components/refunds/refund-table";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Empty, PageHeader, Pager, Tabs } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import type { Person } from "@/lib/auth/actor";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { viewConnection } from "@/lib/payments/accounts";
import { listOutside } from "@/lib/payments/list-outside";
import { listRefunds, type RefundFilters, refundFilters } from "@/lib/refunds/list-refunds";
import { type IdPageInput, idPageInput } from "@/lib/runtime/paging";
import { reconcileNow } from "./actions";

export const metadata: Metadata = { title: "Refunds" };

const VIEWS = { approved: "Approved here", outside: "Outside and disputes" };
const pageQuery = idPageInput.extend({ view: z.enum(["approved", "outside"]).catch("approved") });

type ListProps = { person: Person; page: IdPageInput };

async function Approved({ person, page, filters }: ListProps & { filters: RefundFilters }): Promise<ReactNode> {
  const { rows, nextCursor } = await listRefunds(person, filters, page);
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No refund matches">The search takes a whole order number, email address or Stripe id.</Empty>
  ) : (
    <Empty title="No refunds yet">A refund appears here once a person has approved it.</Empty>
  );
  return (
    <>
      <FilterBar filters={filters} />
      {rows.length > 0 ? <RefundTable rows={rows} /> : empty}
      <Pager cursor={nextCursor} query={filters} />
    </>
  );
}

async function Outside({ person, page }: ListProps): Promise<ReactNode> {
  const { rows, nextCursor } = await listOutside(person, page);
  return (
    <>
      <OutsideTable rows={rows} />
      <Pager cursor={nextCursor} query={{ view: "outside" }} />
    </>
  );
}

export default async function RefundsPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const query = await searchParams;
  const { view, ...page } = parseQuery(pageQuery, query);
  const filters = parseQuery(refundFilters, query);
  const connection = await viewConnection(person);
  const oversees = can(person, "refund:oversee");
  return (
    <>
      <PageHeader title="Refunds">
        {connection && <Tabs name="view" current={view} tabs={VIEWS} />}
        <div className="ml-auto flex flex-wrap items-center gap-2">
          {connection?.reconciledAt && (
            <p className="text-xs text-muted">
              Reconciled <Time at={connection.reconciledAt} />
            </p>
          )}
          {oversees && connection && (
            <ActionForm action={reconcileNow}>
              <Submit>Reconcile now</Submit>
            </ActionForm>
          )}
          {oversees && view === "approved" && (
            <a href={`/refunds/export?${new URLSearchParams(filters)}`} className="button">
              Export CSV
            </a>
          )}
        </div>
      </PageHeader>
      {connection?.trouble && (
        <div className="border-b px-5 py-3">
          <ConnectionTrouble trouble={connection.trouble} />
        </div>
      )}
      {view === "approved" ? (
        <Approved person={person} page={page} filters={filters} />
      ) : (
        <Outside person={person} page={page} />
      )}
      {/* Stripe's news comes at any time. The key starts it again, quickly, after each reconciliation. */}
      {connection && <AutoRefresh key={connection.reconciledAt?.getTime()} />}
    </>
  );
}
