import { sql } from "drizzle-orm";
import { check, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant, json, minorUnits } from "../columns";
import { members } from "./auth";
import { orders } from "./orders";
import { paymentAccounts } from "./payments";
import { proposals, refundLines } from "./proposals";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

/** `cancelled` was never sent to the provider. From `pending` to `failed`, the provider says which it is. */
export const REFUND_STATUSES = [
  "reserved",
  "submitting",
  "unknown",
  "pending",
  "requires_action",
  "succeeded",
  "failed",
  "cancelled",
] as const;

const CANCEL_REASONS = [
  "bad_signature",
  "expired",
  "approver_lost_authority",
  "order_changed",
  "provider_disconnected",
  "payment_not_found",
  "currency_mismatch",
  "amount_mismatch",
  "disputed",
  "refunded_outside",
] as const;

export type CancelReason = (typeof CANCEL_REASONS)[number];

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
    /** The Stripe account that pays, or null for the ledger. It never changes. */
    accountId: uuid(),
    /** What the approver knew of others' refunds: their sum, the export's total, and their ids at Stripe. */
    outsideAtApproval: minorUnits().notNull().default(0),
    inExportAtApproval: minorUnits().notNull().default(0),
    outsideIdsAtApproval: text().array().notNull().default([]),
    status: text({ enum: REFUND_STATUSES }).notNull().default("reserved"),
    cancelReason: text({ enum: CANCEL_REASONS }),
    /** The provider's code for why it failed or is pending. */
    providerReason: text(),
    providerReference: text(),
    /** When it was last about to be sent. */
    sentAt: instant(),
    /** When its status last changed. */
    movedAt: instant(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("refunds_proposal", [t.workspaceId, t.proposalId], proposals),
    tenantReference("refunds_order", [t.workspaceId, t.orderId], orders),
    tenantReference("refunds_approver", [t.workspaceId, t.approvedBy], members),
    tenantReference("refunds_account", [t.workspaceId, t.accountId], paymentAccounts),
    unique("refunds_once").on(t.workspaceId, t.proposalId),
    index("refunds_by_order").on(t.workspaceId, t.orderId),
    index("refunds_by_approver").on(t.workspaceId, t.approvedBy, t.createdAt),
    index("refunds_by_status").on(t.workspaceId, t.status, t.id),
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
