import { boolean, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { byteOrderedText, instant, json, untrustedText } from "../columns";
import { INTENTS, PRIORITIES, TICKET_STATUSES } from "../vocabulary";
import { tenantKey, tenantReference, tenantRow, workspaceId } from "./workspaces";

const labels = z.object({ category: z.enum(INTENTS).nullable(), priority: z.enum(PRIORITIES) });

export const tickets = pgTable(
  "tickets",
  {
    ...tenantRow(),
    subject: untrustedText().notNull(),
    customerEmail: text(),
    customerName: untrustedText(),
    status: text({ enum: TICKET_STATUSES }).notNull(),
    /** Counts the customer's messages. Digests and proposals note the revision that they saw. */
    revision: integer().notNull(),
    /** At least one of the customer's messages came without proof of its sender. */
    senderUnverified: boolean().notNull(),
    hasHiddenText: boolean().notNull(),
    lastMessageAt: instant().notNull(),
    category: text({ enum: INTENTS }),
    priority: text({ enum: PRIORITIES }).notNull().default("normal"),
    /** A person set this label, so no digest changes it. */
    categoryChosen: boolean().notNull().default(false),
    priorityChosen: boolean().notNull().default(false),
    /** The labels before the reader's last change, while that can be undone. */
    triageBefore: json(labels),
  },
  (t) => [
    tenantKey(t),
    index("tickets_by_status").on(t.workspaceId, t.status, t.lastMessageAt, t.id),
    index("tickets_by_time").on(t.workspaceId, t.lastMessageAt, t.id),
    index("tickets_by_customer").on(t.workspaceId, t.customerEmail),
  ],
);

export type Ticket = typeof tickets.$inferSelect;

/** The search index. A GIN index would go unused under row-level security, because `@@` is not leakproof. */
export const ticketTerms = pgTable(
  "ticket_terms",
  { workspaceId: workspaceId(), term: byteOrderedText().notNull(), ticketId: uuid().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.term, t.ticketId] }),
    tenantReference("ticket_terms_ticket", [t.workspaceId, t.ticketId], tickets),
    index("ticket_terms_by_ticket").on(t.workspaceId, t.ticketId),
  ],
);
