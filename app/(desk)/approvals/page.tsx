import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ApprovalCard } from "@/components/approvals/approval-card";
import { Watch } from "@/components/live/watch";
import { Empty, PageHeader, Pager, Tabs } from "@/components/ui/page";
import { approvalsInput, countWaiting, listApprovals } from "@/lib/approvals/list-approvals";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { approve, decline, edit } from "./actions";

export const metadata: Metadata = { title: "Approvals" };

export default async function ApprovalsPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const input = parseQuery(approvalsInput, { limit: 12, ...(await searchParams) });
  const shown = { version: String(await countWaiting(person)), targets: [] };
  const { rows, nextCursor } = await listApprovals(person, input);
  const actions = can(person, "proposal:decide") ? { approve, decline, edit } : undefined;
  return (
    <>
      <PageHeader title="Approvals">
        <Tabs name="view" current={input.view} tabs={{ waiting: "Waiting", expired: "Expired", decided: "Decided" }} />
      </PageHeader>
      {rows.length === 0 && (
        <Empty title={`No ${input.view} proposals`}>A refund prepared on a ticket comes here for its approval.</Empty>
      )}
      <div className="grid grid-cols-[repeat(auto-fill,minmax(min(22rem,100%),1fr))] items-start gap-4 p-5">
        {rows.map((card) => (
          <ApprovalCard key={card.proposal.id} card={card} actions={actions} />
        ))}
      </div>
      {input.view === "waiting" && (
        // Cards must not move under a pointer that is about to approve one.
        <Watch query={{ page: "other" }} shown={shown} manual={rows.length > 0} news="The queue has changed." />
      )}
      <Pager cursor={nextCursor} query={{ view: input.view }} />
    </>
  );
}
