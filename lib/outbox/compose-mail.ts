import "server-only";
import MailComposer from "nodemailer/lib/mail-composer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import type { OutboxMail, SmtpServer } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Wire } from "./open-smtp";

const MAX_REFERENCES = 20;
const MESSAGE_ID = /^<[!#-'*-;=?-~]{1,500}>$/;

type Headers = { to: string; mailId: string /** The thread's Message-IDs, oldest first. */; earlier: string[] };

/**
 * A mail program decodes whatever looks like an encoded word, and would show a subject that nobody approved.
 * Encoding also lets a word be folded that is too long for a line.
 */
function literalSubject(subject: string): string {
  const line = subject.replace(/\p{Cc}+/gu, " ");
  return /=\?|\S{900}/.test(line) ? encodeWord(line, "B", 52) : line;
}

/** Plain text to one recipient. Every value is a string, so nodemailer has no path or address to load. */
export async function composeMail(
  mail: OutboxMail,
  server: SmtpServer,
  { to, mailId, earlier }: Headers,
): Promise<Wire> {
  const ids = earlier.filter((id) => MESSAGE_ID.test(id) && !id.includes("=?"));
  const composer = new MailComposer({
    from: { name: server.fromName, address: server.fromAddress },
    to: { name: "", address: to },
    subject: literalSubject(reveal(mail.subject)),
    text: reveal(mail.body).replace(/\r\n?|\n/g, "\r\n"),
    messageId: mailId,
    inReplyTo: ids.at(-1),
    references: [...ids.slice(0, 1), ...ids.slice(1).slice(1 - MAX_REFERENCES)],
    // Asks Exchange for no out-of-office reply.
    headers: { "X-Auto-Response-Suppress": "OOF, AutoReply" },
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  return { from: server.fromAddress, to, source: await composer.compile().build() };
}
