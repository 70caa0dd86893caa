import { decodeWords } from "postal-mime";
import { untrusted } from "@/db/untrusted/untrusted";
import { runInChild } from "@/lib/mail/html/run-in-child";
import { MAX_INLINE_BYTES, MAX_MAIL_BYTES, MAX_SUBJECT_CHARS } from "@/lib/mail/limits";
import type { ParsedMail } from "@/lib/mail/parsed-mail";
import { Refusal } from "@/lib/runtime/refusal";
import { messageIds, readReferences, readSender } from "./header-fields";
import { singleLine } from "./invisible";
import { isDelay, mailKind } from "./mail-kind";
import { readBody } from "./read-body";
import { readHead } from "./read-head";
import { type MimeContent, readMime, sha256 } from "./read-mime";

/** Refuses only what is too large or not a mail at all. A mail whose body cannot be read comes back `incomplete`. */
export async function parseMail(bytes: Uint8Array): Promise<ParsedMail> {
  if (bytes.length > MAX_MAIL_BYTES) {
    throw new Refusal("too_large", `A mail can be at most ${MAX_MAIL_BYTES / 1024 ** 2} MiB.`);
  }
  const head = await readHead(bytes);
  const content = await readContent(head.source);
  const body = await readBody(content);

  const sender = readSender(head);
  const subject = singleLine(decodeWords(head.first("subject")), MAX_SUBJECT_CHARS);
  const kind = mailKind({ head, subject, partTypes: content.attachments.map(({ contentType }) => contentType) });
  const messageId = messageIds(head.first("message-id"))[0] ?? null;
  return {
    ...body,
    incomplete: body.incomplete || content.cut || head.cut,
    kind,
    delayed: kind === "bounce" && isDelay(subject, content),
    fromEmail: sender.email,
    fromName: sender.name ? untrusted(sender.name) : null,
    subject: untrusted(subject),
    messageId,
    // Many reports name the mail they are about only in the copy they send back.
    references: readReferences(head, kind === "bounce" || kind === "complaint" ? content.enclosedId : ""),
    attachments: content.attachments.map((file) => ({ ...file, filename: untrusted(file.filename) })),
    contentHash: sha256(JSON.stringify([messageId, head.all("from"), head.first("date"), subject, content.hash])),
  };
}

async function readContent(source: Uint8Array): Promise<MimeContent> {
  // postal-mime throws at its limits on nesting and parts.
  const content = await (source.length > MAX_INLINE_BYTES
    ? runInChild("mime", source)
    : readMime(source).catch(() => null));
  return content ?? { attachments: [], cut: true, enclosedId: "", actions: [], hash: sha256(source) };
}
