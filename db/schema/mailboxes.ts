import { bigint, integer, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { instant, untrustedText } from "../columns";
import { tenantKey, tenantReference, tenantRow, workspaceId } from "./workspaces";

export const SECURITIES = ["tls", "starttls", "none"] as const;

export const SERVER_TROUBLES = [
  "unknown_host",
  "forbidden_address",
  "needs_encryption",
  "unreachable",
  "tls_failed",
  "bad_certificate",
  "login_refused",
  "password_unusable",
  "no_folder",
  "interrupted",
] as const;
export type ServerTrouble = (typeof SERVER_TROUBLES)[number];

const server = () => ({
  ...tenantRow(),
  host: text().notNull(),
  port: integer().notNull(),
  security: text({ enum: SECURITIES }).notNull(),
  username: text().notNull(),
  /** Encrypted under a key that depends on the workspace and the four columns above. */
  password: text().notNull(),
  trouble: text({ enum: SERVER_TROUBLES }),
});

/** IMAP's numbers are unsigned 32-bit integers. */
const imapNumber = () => bigint({ mode: "number" });

export const mailboxes = pgTable(
  "mailboxes",
  {
    ...server(),
    folder: text().notNull(),
    /** The server's name for its numbering of the folder. The three UIDs below mean nothing under another. */
    uidValidity: imapNumber().notNull(),
    /** Every mail up to here is filed, left or listed in `skipped_mails`. */
    lastUid: imapNumber().notNull().default(0),
    /** Mail up to here was there first, and the admin chose to leave it. */
    leaveThrough: imapNumber().notNull().default(0),
    /** Mail up to here was renumbered, so it may be mail that was left. */
    recheckThrough: imapNumber().notNull().default(0),
    /** The lease of the watcher that reads the mailbox. */
    holder: uuid(),
    /** When another watcher may take over: at the end of the lease, or of the wait after a failure. */
    dueAt: instant().notNull().defaultNow(),
    failures: integer().notNull().default(0),
    checkedAt: instant(),
    taken: integer().notNull().default(0),
    waiting: integer().notNull().default(0),
  },
  (t) => [tenantKey(t), unique("mailboxes_one").on(t.workspaceId)],
);

export type Mailbox = typeof mailboxes.$inferSelect;

/** Hashes of the mail that the admin chose to leave, by which it is known again after a renumbering. */
export const leftMails = pgTable(
  "left_mails",
  { workspaceId: workspaceId(), mailboxId: uuid().notNull(), fingerprint: text().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.mailboxId, t.fingerprint] }),
    tenantReference("left_mails_mailbox", [t.workspaceId, t.mailboxId], mailboxes).onDelete("cascade"),
  ],
);

/** Mail that could not be taken in. It is still in the mailbox. */
export const skippedMails = pgTable(
  "skipped_mails",
  {
    ...tenantRow(),
    mailboxId: uuid().notNull(),
    uid: imapNumber().notNull(),
    reason: text({ enum: ["too_large", "not_mail", "unreadable"] }).notNull(),
    size: imapNumber().notNull(),
    sender: untrustedText(),
    subject: untrustedText(),
    attempts: integer().notNull(),
    retryAt: instant(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("skipped_mails_mailbox", [t.workspaceId, t.mailboxId], mailboxes).onDelete("cascade"),
    unique("skipped_mails_once").on(t.workspaceId, t.mailboxId, t.uid),
  ],
);

export type SkippedMail = typeof skippedMails.$inferSelect;

export const smtpServers = pgTable(
  "smtp_servers",
  {
    ...server(),
    fromAddress: text().notNull(),
    fromName: text().notNull(),
    /** After trouble, other mail does not try the server again before this. */
    restUntil: instant(),
  },
  (t) => [tenantKey(t), unique("smtp_servers_one").on(t.workspaceId)],
);

export type SmtpServer = typeof smtpServers.$inferSelect;
