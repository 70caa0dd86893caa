import { pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { untrustedText } from "../columns";
import { proposals } from "./proposals";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

export const outbox = pgTable(
  "outbox",
  {
    ...tenantRow(),
    proposalId: uuid().notNull(),
    ticketId: uuid().notNull(),
    recipient: text().notNull(),
    subject: untrustedText().notNull(),
    body: untrustedText().notNull(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("outbox_proposal", [t.workspaceId, t.proposalId], proposals),
    tenantReference("outbox_ticket", [t.workspaceId, t.ticketId], tickets),
    unique("outbox_once").on(t.workspaceId, t.proposalId),
  ],
);

export type OutboxMail = typeof outbox.$inferSelect;
