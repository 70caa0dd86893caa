import "server-only";
import { and, desc, eq, gt, lt, ne, type SQL } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { proposals } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { idPageInput, type Page, toPage } from "@/lib/runtime/paging";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { isRefund } from "./load-proposals";
import { loadRefundCards, type RefundCard } from "./refund-cards";

export const approvalsInput = idPageInput.extend({ view: z.enum(["waiting", "expired", "decided"]).catch("waiting") });

type ApprovalsInput = z.infer<typeof approvalsInput>;

function inView(view: ApprovalsInput["view"]): SQL | undefined {
  const refund = eq(proposals.action, "refund");
  if (view === "decided") return and(refund, ne(proposals.status, "pending"));
  return and(refund, eq(proposals.status, "pending"), (view === "waiting" ? gt : lt)(proposals.expiresAt, new Date()));
}

export function listApprovals(person: Person, { view, limit, cursor }: ApprovalsInput): Promise<Page<RefundCard>> {
  return inWorkspace(person, async (tx) => {
    const rows = await tx
      .select()
      .from(proposals)
      .where(and(inView(view), cursor ? lt(proposals.id, cursor) : undefined))
      .orderBy(desc(proposals.id))
      .limit(limit + 1);
    const page = toPage(rows, limit, (row) => row.id);
    const { rules } = await loadWorkspace(tx);
    return { ...page, rows: await loadRefundCards(tx, person, rules, page.rows.filter(isRefund)) };
  });
}

export function countWaiting(person: Person): Promise<number> {
  return inWorkspace(person, async (tx) => await tx.$count(proposals, inView("waiting")));
}
