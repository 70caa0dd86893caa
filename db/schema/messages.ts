import { boolean, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { bytes, json, untrustedField, untrustedText } from "../columns";
import { MAIL_KINDS } from "../vocabulary";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

export const rawMails = pgTable(
  "raw_mails",
  { ...tenantRow(), sha256: text().notNull(), source: bytes().notNull() },
  (t) => [tenantKey(t), unique("raw_mails_content").on(t.workspaceId, t.sha256)],
);

const attachments = z.array(z.object({ filename: untrustedField, contentType: z.string(), size: z.int() }));

export const messages = pgTable(
  "messages",
  {
    ...tenantRow(),
    ticketId: uuid().notNull(),
    author: text({ enum: ["customer", "support"] }).notNull(),
    kind: text({ enum: MAIL_KINDS }).notNull(),
    text: untrustedText().notNull(),
    hiddenText: untrustedText(),
    html: untrustedText(),
    incomplete: boolean().notNull().default(false),
    attachments: json(attachments)
      .notNull()
      .$defaultFn(() => []),
    rawMailId: uuid(),
    /** The Message-ID header. */
    mailId: text(),
    contentHash: text(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("messages_ticket", [t.workspaceId, t.ticketId], tickets),
    tenantReference("messages_raw_mail", [t.workspaceId, t.rawMailId], rawMails),
    index("messages_by_ticket").on(t.workspaceId, t.ticketId, t.id),
    index("messages_by_mail_id").on(t.workspaceId, t.mailId),
    unique("messages_content").on(t.workspaceId, t.contentHash),
  ],
);

export type Message = typeof messages.$inferSelect;
