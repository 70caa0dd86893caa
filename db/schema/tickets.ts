import { sql } from "drizzle-orm";
import { boolean, check, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { instant, json, untrustedText } from "../columns";
import { INTENTS, PRIORITIES, TICKET_STATUSES } from "../vocabulary";
import { members } from "./auth";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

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
    assigneeId: uuid(),
    tags: text().array().notNull().default([]),
    /** The ticket that stayed. It is never itself a merged one. */
    mergedInto: uuid(),
  },
  (t) => {
    // Each filter has an index that is already in the inbox's order, so a page costs the same at any size.
    const listed = [t.status, t.lastMessageAt, t.id] as const;
    return [
      tenantKey(t),
      tenantReference("tickets_assignee", [t.workspaceId, t.assigneeId], members),
      tenantReference("tickets_merged_into", [t.workspaceId, t.mergedInto], t),
      check("tickets_merged", sql`(status = 'merged') = (merged_into is not null)`),
      index("tickets_by_status").on(t.workspaceId, ...listed),
      index("tickets_by_assignee")
        .on(t.workspaceId, t.assigneeId, ...listed)
        .where(sql`assignee_id is not null`),
      index("tickets_unassigned")
        .on(t.workspaceId, ...listed)
        .where(sql`assignee_id is null`),
      index("tickets_by_priority")
        .on(t.workspaceId, t.priority, ...listed)
        .where(sql`priority <> 'normal'`),
      index("tickets_by_category")
        .on(t.workspaceId, t.category, ...listed)
        .where(sql`category is not null`),
      index("tickets_by_customer").on(t.workspaceId, t.customerEmail, t.lastMessageAt),
      index("tickets_by_merge").on(t.workspaceId, t.mergedInto).where(sql`merged_into is not null`),
    ];
  },
);

export type Ticket = typeof tickets.$inferSelect;
