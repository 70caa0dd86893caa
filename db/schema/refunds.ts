import { sql } from "drizzle-orm";
import { check, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { json, minorUnits } from "../columns";
import { members } from "./auth";
import { orders } from "./orders";
import { proposals, refundLines } from "./proposals";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

export const refunds = pgTable(
  "refunds",
  {
    ...tenantRow(),
    proposalId: uuid().notNull(),
    orderId: uuid().notNull(),
    approvedBy: uuid().notNull(),
    amount: minorUnits().notNull(),
    currency: text().notNull(),
    lines: json(refundLines).notNull(),
    shipping: minorUnits().notNull(),
    idempotencyKey: uuid().notNull().defaultRandom(),
    /** Every state but `cancelled` holds the amount against the order. */
    status: text({ enum: ["reserved", "submitting", "unknown", "succeeded", "cancelled"] })
      .notNull()
      .default("reserved"),
    cancelReason: text({ enum: ["bad_signature", "expired", "approver_lost_authority", "order_changed"] }),
    providerReference: text(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("refunds_proposal", [t.workspaceId, t.proposalId], proposals),
    tenantReference("refunds_order", [t.workspaceId, t.orderId], orders),
    tenantReference("refunds_approver", [t.workspaceId, t.approvedBy], members),
    unique("refunds_once").on(t.workspaceId, t.proposalId),
    index("refunds_by_order").on(t.workspaceId, t.orderId),
    index("refunds_by_approver").on(t.workspaceId, t.approvedBy, t.createdAt),
    check("refunds_positive", sql`amount > 0`),
  ],
);

export type Refund = typeof refunds.$inferSelect;

/** The built-in payment provider's own book. It stands where a real provider's records would. */
export const ledgerEntries = pgTable(
  "ledger_entries",
  {
    ...tenantRow(),
    idempotencyKey: uuid().notNull(),
    payment: text().notNull(),
    amount: minorUnits().notNull(),
    currency: text().notNull(),
  },
  (t) => [tenantKey(t), unique("ledger_entries_once").on(t.workspaceId, t.idempotencyKey)],
);
