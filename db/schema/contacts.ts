import { pgTable, text, unique } from "drizzle-orm/pg-core";
import { tenantKey, tenantRow } from "./workspaces";

/** The addresses that a ticket may be forwarded to. An admin adds and removes them, and nobody can change one. */
export const contacts = pgTable(
  "contacts",
  { ...tenantRow(), name: text().notNull(), email: text().notNull() },
  (t) => [tenantKey(t), unique("contacts_email").on(t.workspaceId, t.email)],
);

export type Contact = typeof contacts.$inferSelect;
