import "server-only";
import { and, inArray, sum } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { refunds } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { countsTowardsCap } from "@/lib/refunds/authority";
import type { Authority } from "@/lib/refunds/policy";

type Look = (member: { id: string; role: Role }, currency: string) => Authority;

/** `authorityOf` for several members and every currency, in one query. */
export async function loadAuthorities(tx: Tx, memberIds: string[]): Promise<Look> {
  const totals =
    memberIds.length === 0
      ? []
      : await tx
          .select({ id: refunds.approvedBy, currency: refunds.currency, total: sum(refunds.amount).mapWith(Number) })
          .from(refunds)
          .where(and(inArray(refunds.approvedBy, memberIds), countsTowardsCap()))
          .groupBy(refunds.approvedBy, refunds.currency);
  return ({ id, role }, currency) => ({
    role,
    approvedToday: totals.find((row) => row.id === id && row.currency === currency)?.total ?? 0,
  });
}
