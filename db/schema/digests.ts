import { integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { instant, json, untrustedField } from "../columns";
import { INTENTS } from "../vocabulary";
import { tickets } from "./tickets";
import { tenantReference, workspaceId } from "./workspaces";

const refundRequest = z.object({
  orderId: z.uuid(),
  lines: z.array(z.object({ key: z.string(), quantity: z.int() })),
  shipping: z.boolean(),
});

const reading = z.object({
  intent: z.enum(INTENTS),
  summary: untrustedField,
  quotes: z.array(untrustedField),
  openQuestions: z.array(untrustedField),
  claimedAmount: untrustedField.nullable(),
  /** The reader's handles, resolved by code to one of this customer's orders, or why they could not be. */
  refund: z.union([refundRequest, z.enum(["unspecified", "unknown_order"])]),
  /** The thread was longer than the reader takes. */
  partial: z.boolean(),
});

export type Reading = z.infer<typeof reading>;

export const digests = pgTable(
  "digests",
  {
    workspaceId: workspaceId(),
    ticketId: uuid().notNull(),
    revision: integer().notNull(),
    /** A hash of the ticket's revision and the orders read. The digest is current while it still matches. */
    sources: text().notNull(),
    model: text().notNull(),
    /** Exactly one of `reading` and `failure` is set. */
    reading: json(reading),
    failure: text(),
    readAt: instant().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.ticketId] }),
    tenantReference("digests_ticket", [t.workspaceId, t.ticketId], tickets),
  ],
);

export type Digest = typeof digests.$inferSelect;
