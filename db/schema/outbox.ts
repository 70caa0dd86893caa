import { index, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant, untrustedText } from "../columns";
import { SERVER_TROUBLES } from "./mailboxes";
import { messages } from "./messages";
import { proposals } from "./proposals";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

/** `held` waits for a person. `unknown` was handed to the server, which never said whether it took it. */
export const DELIVERY_STATES = ["held", "queued", "sending", "sent", "failed", "unknown", "bounced"] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

const DELIVERY_PROBLEMS = [...SERVER_TROUBLES, "deferred", "rejected", "bad_address", "wrong_recipient"] as const;
export type DeliveryProblem = (typeof DELIVERY_PROBLEMS)[number];

export const outbox = pgTable(
  "outbox",
  {
    ...tenantRow(),
    proposalId: uuid().notNull(),
    ticketId: uuid().notNull(),
    /** The reply in the thread. Null for a forward. */
    messageId: uuid(),
    recipient: text().notNull(),
    subject: untrustedText().notNull(),
    body: untrustedText().notNull(),
    state: text({ enum: DELIVERY_STATES }).notNull().default("held"),
    /** The Message-ID header, fixed before the first attempt. */
    mailId: text(),
    /** Since a person last sent it. */
    attempts: integer().notNull().default(0),
    /** When a queued mail is tried, or when one that is being sent counts as `unknown`. */
    dueAt: instant(),
    problem: text({ enum: DELIVERY_PROBLEMS }),
    /** The mail server's own words about the problem. */
    answer: untrustedText(),
    sentAt: instant(),
    complainedAt: instant(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("outbox_proposal", [t.workspaceId, t.proposalId], proposals),
    tenantReference("outbox_ticket", [t.workspaceId, t.ticketId], tickets),
    tenantReference("outbox_message", [t.workspaceId, t.messageId], messages),
    unique("outbox_once").on(t.workspaceId, t.proposalId),
    index("outbox_by_mail_id").on(t.workspaceId, t.mailId),
    index("outbox_by_ticket").on(t.workspaceId, t.ticketId),
    index("outbox_by_state").on(t.workspaceId, t.state, t.id),
  ],
);

export type OutboxMail = typeof outbox.$inferSelect;
