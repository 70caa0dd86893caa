import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { tenantKey, tenantRow } from "./workspaces";

/** Append-only, and it has no column for content: only ids, fixed words and a keyed hash. */
export const auditEvents = pgTable(
  "audit_events",
  {
    ...tenantRow(),
    runId: uuid().notNull(),
    tool: text().notNull(),
    principal: text().notNull(),
    memberId: uuid(),
    target: text(),
    argsHash: text().notNull(),
    decision: text({
      enum: ["allowed", "denied", "confirm", "escalate", "approved", "declined", "voided", "succeeded", "failed"],
    }).notNull(),
    reason: text().notNull(),
  },
  (t) => [tenantKey(t)],
);

export type AuditEvent = typeof auditEvents.$inferSelect;
