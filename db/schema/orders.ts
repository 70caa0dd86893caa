import { boolean, index, integer, pgTable, text, unique } from "drizzle-orm/pg-core";
import { z } from "zod";
import { byteOrderedText, instant, json, minorUnits, untrustedField } from "../columns";
import { PAYMENT_STATES } from "../vocabulary";
import { tenantKey, tenantRow } from "./workspaces";

export const orderLine = z.object({
  /** Stays the same across imports, so that a refund keeps pointing at its line. */
  key: z.string(),
  title: untrustedField,
  sku: z.string().optional(),
  quantity: z.int(),
  unitPrice: z.int(),
  /** For the whole line, after its share of discounts and tax. */
  paid: z.int(),
});

export type OrderLine = z.infer<typeof orderLine>;

export const orders = pgTable(
  "orders",
  {
    ...tenantRow(),
    number: byteOrderedText().notNull(),
    email: byteOrderedText(),
    currency: text().notNull(),
    placedAt: instant().notNull(),
    paymentState: text({ enum: PAYMENT_STATES }).notNull(),
    /** An import has turned it from paid to unpaid. It stays as unable to gain a payment as when it was paid. */
    wasPaid: boolean().notNull().default(false),
    paymentReference: text(),
    total: minorUnits().notNull(),
    shipping: minorUnits().notNull(),
    /** The highest refunded total that an export has shown. */
    refundedInExport: minorUnits().notNull(),
    /** The part of that which is not our own refunds. Ours come on top. */
    refundedElsewhere: minorUnits().notNull(),
    lines: json(z.array(orderLine)).notNull(),
    /** Rises when the money, the lines or the payment state change, and only then. */
    version: integer().notNull().default(1),
  },
  (t) => [
    tenantKey(t),
    unique("orders_number").on(t.workspaceId, t.number),
    unique("orders_payment").on(t.workspaceId, t.paymentReference),
    index("orders_by_customer").on(t.workspaceId, t.email, t.placedAt),
  ],
);

export type Order = typeof orders.$inferSelect;
