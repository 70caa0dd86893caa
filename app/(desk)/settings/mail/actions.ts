"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { connectMailbox, disconnectMailbox, mailboxInput, testMailbox } from "@/lib/mailbox/connect-mailbox";
import { settleSkipped, skippedInput } from "@/lib/mailbox/settle-skipped";
import { connectSmtp, disconnectSmtp, smtpInput, testSmtp } from "@/lib/outbox/connect-smtp";

const permission = "workspace:manage";
const nothing = z.object({});

export const connectMailIn = action(
  { tool: "connect_mailbox", permission, input: mailboxInput },
  async (admin, typed) => {
    await connectMailbox(admin, typed);
    return { tone: "ok", message: "The mailbox is connected." };
  },
);

export const testMailIn = action({ tool: "test_mailbox", permission, input: nothing }, async (admin) => {
  const count = await testMailbox(admin);
  return { tone: "ok", message: `The folder opens. Mails in it: ${count.toLocaleString("en")}.` };
});

export const disconnectMailIn = action({ tool: "disconnect_mailbox", permission, input: nothing }, disconnectMailbox);

export const settleSkippedMail = action(
  { tool: "settle_skipped_mail", permission, input: skippedInput },
  settleSkipped,
);

export const connectMailOut = action({ tool: "connect_smtp", permission, input: smtpInput }, async (admin, typed) => {
  await connectSmtp(admin, typed);
  return { tone: "ok", message: "The mail server is connected." };
});

export const testMailOut = action({ tool: "test_smtp", permission, input: nothing }, async (admin) => {
  await testSmtp(admin);
  return { tone: "ok", message: "The server accepts the login. No mail was sent." };
});

export const disconnectMailOut = action({ tool: "disconnect_smtp", permission, input: nothing }, disconnectSmtp);
