import "server-only";
import { desc, eq } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type Mailbox, outbox, type SkippedMail, type SmtpServer, skippedMails } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { loadMailbox } from "@/lib/mailbox/connect-mailbox";
import { loadSmtpServer } from "@/lib/outbox/smtp-server";
import { sha256 } from "@/lib/runtime/secrets";

const MAX_SKIPPED_SHOWN = 50;

/** `savedAs` is different after every save. */
type View<Row> = Omit<Row, "password"> & { savedAs: string };
export type MailboxView = View<Mailbox>;
export type SmtpView = View<SmtpServer>;
export type MailSettings = {
  mailbox: MailboxView | undefined;
  skipped: SkippedMail[];
  skippedCount: number;
  smtp: SmtpView | undefined;
  heldCount: number;
};

function withoutPassword<Row extends { password: string }>(row: Row | undefined): View<Row> | undefined {
  if (!row) return undefined;
  const { password, ...rest } = row;
  return { ...rest, savedAs: sha256(password) };
}

/** For the page. Not even the encrypted passwords leave. */
export function viewMailSettings(admin: Person): Promise<MailSettings> {
  return inWorkspace(admin, async (tx) => ({
    mailbox: withoutPassword(await loadMailbox(tx)),
    skipped: await tx.select().from(skippedMails).orderBy(desc(skippedMails.id)).limit(MAX_SKIPPED_SHOWN),
    skippedCount: await tx.$count(skippedMails),
    smtp: withoutPassword(await loadSmtpServer(tx)),
    heldCount: await tx.$count(outbox, eq(outbox.state, "held")),
  }));
}
