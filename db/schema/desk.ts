import { sql } from "drizzle-orm";
import { index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { byteOrderedText, instant } from "../columns";
import { TICKET_STATUSES } from "../vocabulary";
import { tickets } from "./tickets";
import { tenantReference } from "./workspaces";

// These rows go with their ticket. A second foreign key, to the workspace, would be checked for each word of each mail.
const ofTicket = () => ({
  workspaceId: uuid().notNull().default(sql`current_setting('app.workspace_id')::uuid`),
  ticketId: uuid().notNull(),
});

/** The search index. A GIN index would go unused under row-level security, because `@@` is not leakproof. */
export const ticketTerms = pgTable("ticket_terms", { ...ofTicket(), term: byteOrderedText().notNull() }, (t) => [
  primaryKey({ columns: [t.workspaceId, t.term, t.ticketId] }),
  tenantReference("ticket_terms_ticket", [t.workspaceId, t.ticketId], tickets).onDelete("cascade"),
  index("ticket_terms_by_ticket").on(t.workspaceId, t.ticketId, t.term),
]);

/** The index of `tickets.tags`, for the same reason. A trigger keeps it, and no code writes to it. */
export const ticketTags = pgTable(
  "ticket_tags",
  {
    ...ofTicket(),
    tag: text().notNull(),
    status: text({ enum: TICKET_STATUSES }).notNull(),
    lastMessageAt: instant().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.ticketId, t.tag] }),
    tenantReference("ticket_tags_ticket", [t.workspaceId, t.ticketId], tickets).onDelete("cascade"),
    index("ticket_tags_by_tag").on(t.workspaceId, t.tag, t.status, t.lastMessageAt, t.ticketId),
  ],
);
