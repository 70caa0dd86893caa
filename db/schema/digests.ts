import { integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { instant, json, untrustedField } from "../columns";
import { INTENTS, LANGUAGES, POINT_KINDS, PRIORITIES, SENTIMENTS } from "../vocabulary";
import { tickets } from "./tickets";
import { tenantReference, workspaceId } from "./workspaces";

const refundRequest = z.object({
  orderId: z.uuid(),
  lines: z.array(z.object({ key: z.string(), quantity: z.int() })),
  shipping: z.boolean(),
});

/** A passage that code found in a message. The reader chose only its kind and its date. */
const point = z.object({
  kind: z.enum(POINT_KINDS),
  text: untrustedField,
  messageId: z.uuid(),
  from: z.enum(["customer", "support"]),
  /** Offsets into the message's text, in UTF-16 units. */
  start: z.int(),
  end: z.int(),
  due: z.iso.date().nullable(),
});

export type Point = z.infer<typeof point>;

const file = { messageId: z.uuid(), position: z.int() };

/** What the reader took from an attachment, as it is written there. It is compared with the order, and never paid. */
const receipt = z.object({
  ...file,
  filename: untrustedField,
  byOcr: z.boolean(),
  orderNumber: untrustedField.nullable(),
  amount: untrustedField.nullable(),
  currency: untrustedField.nullable(),
});

export type Receipt = z.infer<typeof receipt>;

/** The defaults open digests that were stored before those fields existed. */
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
  /** The messages that were skipped or cut short. */
  leftOut: z.array(z.object({ messageId: z.uuid(), charactersRead: z.int() })).default([]),
  priority: z.enum(PRIORITIES).default("normal"),
  sentiment: z.enum(SENTIMENTS).default("neutral"),
  language: z.enum(LANGUAGES).nullable().default(null),
  /** The earliest date among the `deadline` points. */
  deadline: z.iso.date().nullable().default(null),
  points: z.array(point).default([]),
  /** Points in an attachment's text. They are kept apart, because they are not the customer's own words. */
  filePoints: z.array(point.extend(file)).default([]),
  /** The attachments whose text was skipped or cut short. */
  filesLeftOut: z.array(z.object({ ...file, charactersRead: z.int() })).default([]),
  receipts: z.array(receipt).default([]),
});

export type Reading = z.infer<typeof reading>;

export const digests = pgTable(
  "digests",
  {
    workspaceId: workspaceId(),
    ticketId: uuid().notNull(),
    revision: integer().notNull(),
    /** A hash of the ticket's revision, and the orders and attachments read. The digest is current while it still matches. */
    sources: text().notNull(),
    model: text().notNull(),
    /** Exactly one of `reading` and `failure` is set. */
    reading: json(reading),
    failure: text(),
    /** Input and output together, as the provider counted them. */
    tokens: integer().notNull().default(0),
    readAt: instant().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.ticketId] }),
    tenantReference("digests_ticket", [t.workspaceId, t.ticketId], tickets),
  ],
);

export type Digest = typeof digests.$inferSelect;
