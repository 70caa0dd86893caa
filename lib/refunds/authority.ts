import "server-only";
import { and, eq, gt, lt, notInArray, sum } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { refunds } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { after, DAY } from "@/lib/runtime/time";
import type { Authority } from "./policy";
import { RELEASED } from "./statuses";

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
          gt(refunds.createdAt, after(-DAY)),
          eq(refunds.currency, currency),
          notInArray(refunds.status, RELEASED),
          beforeRefund ? lt(refunds.id, beforeRefund) : undefined,
        ),
      ),
  );
  return { role, approvedToday: Number(total) };
}
