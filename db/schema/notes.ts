import { index, pgTable, uuid } from "drizzle-orm/pg-core";
import { untrustedText } from "../columns";
import { members } from "./auth";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

/** A table apart from the messages, so that nothing which loads a thread can pick up a note. */
export const notes = pgTable(
  "notes",
  { ...tenantRow(), ticketId: uuid().notNull(), authorId: uuid().notNull(), text: untrustedText().notNull() },
  (t) => [
    tenantKey(t),
    tenantReference("notes_ticket", [t.workspaceId, t.ticketId], tickets),
    tenantReference("notes_author", [t.workspaceId, t.authorId], members),
    index("notes_by_ticket").on(t.workspaceId, t.ticketId, t.id),
  ],
);
