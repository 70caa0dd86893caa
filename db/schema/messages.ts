import { boolean, index, integer, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { bytes, json, untrustedField, untrustedText } from "../columns";
import { MAIL_KINDS } from "../vocabulary";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow, workspaceId } from "./workspaces";

export const rawMails = pgTable(
  "raw_mails",
  { ...tenantRow(), sha256: text().notNull(), source: bytes().notNull() },
  (t) => [tenantKey(t), unique("raw_mails_content").on(t.workspaceId, t.sha256)],
);

const attachments = z.array(z.object({ filename: untrustedField, contentType: z.string(), size: z.int() }));

/** Whom a message is from, or for our reply whom it went to, and under what subject. */
const heading = z.object({ email: z.string().nullable(), name: untrustedField.nullable(), subject: untrustedField });

/** Somebody other than the sender, whose request this mail says that it carries. It only fills in a form for staff. */
const claim = heading.extend({ via: z.enum(["forward", "reply_to"]), email: z.string(), text: untrustedField });

export type Heading = z.infer<typeof heading>;
export type RequesterClaim = z.infer<typeof claim>;

/**
 * Only a `message` belongs to the conversation with the ticket's customer. No other kind reaches a model or is forwarded.
 * `contact_answer` answers one of our forwards, and `set_aside` is from or to an earlier customer of the ticket.
 */
const MESSAGE_KINDS = [...MAIL_KINDS, "contact_answer", "set_aside"] as const;

export const PROOFS = ["dmarc", "dkim", "spf"] as const;
const SENDER_CHECKS = [...PROOFS, "failed", "no_result", "no_receiver", "api", "upload"] as const;

/** How the sender was proved, or why not. */
export type SenderCheck = (typeof SENDER_CHECKS)[number];

export const messages = pgTable(
  "messages",
  {
    ...tenantRow(),
    ticketId: uuid().notNull(),
    author: text({ enum: ["customer", "support"] }).notNull(),
    kind: text({ enum: MESSAGE_KINDS }).notNull(),
    /** Null stands for the ticket's own customer and subject, and is filled in before they change. */
    heading: json(heading),
    claim: json(claim),
    senderCheck: text({ enum: SENDER_CHECKS }),
    /** Staff have said that this is from the ticket's customer. */
    confirmed: boolean().notNull().default(false),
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
    filingHash: text(),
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

type Row = typeof messages.$inferSelect;

/** What intake found out about the sender. A message that is built in code may leave it out. */
type Standing = "heading" | "claim" | "senderCheck" | "confirmed" | "filingHash";

export type Message = Omit<Row, Standing> & Partial<Pick<Row, Standing>>;

/** The revisions at which a ticket got another customer. Work that began before one cannot become a reply. */
export const customerChanges = pgTable(
  "customer_changes",
  { workspaceId: workspaceId(), ticketId: uuid().notNull(), revision: integer().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.ticketId, t.revision] }),
    tenantReference("customer_changes_ticket", [t.workspaceId, t.ticketId], tickets),
  ],
);
