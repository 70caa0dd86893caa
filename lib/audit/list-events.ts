import "server-only";
import { desc, eq, getTableColumns, lt } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type AuditEvent, auditEvents, members } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { type IdPageInput, type Page, toPage } from "@/lib/runtime/paging";

export type AuditRow = AuditEvent & { memberName: string | null };

export async function listEvents(caller: Caller, { limit, cursor }: IdPageInput): Promise<Page<AuditRow>> {
  const rows = await inWorkspace(caller, (tx) =>
    tx
      .select({ ...getTableColumns(auditEvents), memberName: members.name })
      .from(auditEvents)
      .leftJoin(members, eq(members.id, auditEvents.memberId))
      .where(cursor ? lt(auditEvents.id, cursor) : undefined)
      .orderBy(desc(auditEvents.id))
      .limit(limit + 1),
  );
  return toPage(rows, limit, (row) => row.id);
}
