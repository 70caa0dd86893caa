import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, unique, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { instant, json, minorUnits } from "../columns";
import { orders } from "./orders";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

/** A Stripe account in one mode. The row outlives its credentials, because refunds keep pointing at it. */
export const paymentAccounts = pgTable(
  "payment_accounts",
  {
    ...tenantRow(),
    stripeId: text().notNull(),
    live: boolean().notNull(),
    /** The key and the signing secret, encrypted. Null while disconnected. */
    credentials: text(),
    reconciledAt: instant(),
    /** Why the last reconciliation did not finish. */
    trouble: text({ enum: ["key_refused", "permission_missing", "credentials_unusable", "unreachable"] }),
    webhookAcceptedAt: instant(),
    webhookRefusedAt: instant(),
  },
  (t) => [
    tenantKey(t),
    unique("payment_accounts_once").on(t.workspaceId, t.stripeId, t.live),
    uniqueIndex("payment_accounts_one_connected").on(t.workspaceId).where(sql`credentials is not null`),
  ],
);

export type PaymentAccount = typeof paymentAccounts.$inferSelect;

/** What Stripe last said about an order's payment. Amounts are in ISO minor units, like all others. */
export const payments = pgTable(
  "payments",
  {
    ...tenantRow(),
    orderId: uuid().notNull(),
    /** Each look at Stripe takes a number before it starts, so that a slow answer cannot undo a newer one. */
    asked: integer().notNull().default(1),
    answered: integer().notNull().default(0),
    /** Null unless the account has this payment, and it has been captured. */
    captured: minorUnits(),
    currency: text(),
    /** Refunded at Stripe by anyone but this workspace. */
    refundedOutside: minorUnits().notNull().default(0),
    /** Those refunds one by one, with any that was taken to pay a ledger refund. `at` is in milliseconds. */
    outsideRefunds: json(z.array(z.object({ id: z.string(), at: z.int() })))
      .notNull()
      .$defaultFn(() => []),
    disputeStatus: text(),
    refundable: boolean().notNull().default(true),
  },
  (t) => [
    tenantKey(t),
    tenantReference("payments_order", [t.workspaceId, t.orderId], orders),
    unique("payments_once").on(t.workspaceId, t.orderId),
    index("payments_unanswered").on(t.workspaceId).where(sql`asked > answered`),
  ],
);

export type Payment = typeof payments.$inferSelect;
