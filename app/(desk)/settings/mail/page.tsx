import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MailboxCard } from "@/components/mail-servers/mailbox-card";
import { SkippedMails } from "@/components/mail-servers/skipped-mails";
import { SmtpCard } from "@/components/mail-servers/smtp-card";
import { Empty } from "@/components/ui/page";
import { requirePerson } from "@/lib/http/page";
import { viewMailSettings } from "@/lib/mail-servers/view-settings";
import {
  connectMailIn,
  connectMailOut,
  disconnectMailIn,
  disconnectMailOut,
  settleSkippedMail,
  testMailIn,
  testMailOut,
} from "./actions";

export const metadata: Metadata = { title: "Mail" };

const MAIL_IN = { connect: connectMailIn, test: testMailIn, disconnect: disconnectMailIn };
const MAIL_OUT = { connect: connectMailOut, test: testMailOut, disconnect: disconnectMailOut };

export default async function MailPage(): Promise<ReactNode> {
  const admin = await requirePerson("workspace:manage");
  if (admin.sandbox) {
    return (
      <Empty title="Mail is simulated here">A demo sandbox reads no mailbox, and its mail stays in the outbox.</Empty>
    );
  }
  const { mailbox, skipped, skippedCount, smtp, heldCount } = await viewMailSettings(admin);
  return (
    <>
      <MailboxCard mailbox={mailbox} actions={MAIL_IN} />
      {skippedCount > 0 && <SkippedMails mails={skipped} count={skippedCount} settle={settleSkippedMail} />}
      <SmtpCard smtp={smtp} heldCount={heldCount} workspaceName={admin.workspaceName} actions={MAIL_OUT} />
    </>
  );
}
