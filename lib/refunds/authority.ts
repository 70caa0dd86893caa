import "server-only";
import { and, eq, gt, lt, type SQL, sum } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { refunds } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { holdsMoney } from "@/lib/orders/load-orders";
import { after, DAY } from "@/lib/runtime/time";
import type { Authority } from "./policy";

export function countsTowardsCap(): SQL | undefined {
  return and(gt(refunds.createdAt, after(-DAY)), holdsMoney());
}

/** With `beforeRefund`, as it stood when that refund was approved. */
export async function authorityOf(
  tx: Tx,
  { memberId, role }: { memberId: string; role: Role },
  currency: string,
  beforeRefund?: string,
): Promise<Authority> {
  const { total } = only(
    await tx
      .select({ total: sum(refunds.amount) })
      .from(refunds)
      .where(
        and(
          eq(refunds.approvedBy, memberId),
          countsTowardsCap(),
          eq(refunds.currency, currency),
          beforeRefund ? lt(refunds.id, beforeRefund) : undefined,
        ),
      ),
  );
  return { role, approvedToday: Number(total) };
}
