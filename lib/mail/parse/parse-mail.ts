import { decodeWords } from "postal-mime";
import { untrusted } from "@/db/untrusted/untrusted";
import { runInChild } from "@/lib/mail/html/run-in-child";
import { MAX_INLINE_BYTES, MAX_MAIL_BYTES, MAX_SUBJECT_CHARS } from "@/lib/mail/limits";
import type { ParsedMail } from "@/lib/mail/parsed-mail";
import type { Forwarded } from "@/lib/mail/quotes/find-forwards";
import { Refusal } from "@/lib/runtime/refusal";
import { isDelay } from "./bounces";
import { messageIds, readReferences, readSender } from "./header-fields";
import { singleLine } from "./invisible";
import { mailKind } from "./mail-kind";
import { readParts, toBody } from "./read-body";
import { readClaim } from "./read-claim";
import { readHead } from "./read-head";
import { type MimeContent, readMime, sha256 } from "./read-mime";

/** Refuses only what is too large or not a mail at all. A mail whose body cannot be read comes back `incomplete`. */
export async function parseMail(bytes: Uint8Array): Promise<ParsedMail> {
  if (bytes.length > MAX_MAIL_BYTES) {
    throw new Refusal("too_large", `A mail can be at most ${MAX_MAIL_BYTES / 1024 ** 2} MiB.`);
  }
  const head = await readHead(bytes);
  const content = await readContent(head.source);
  const body = await readParts(content);

  const sender = readSender(head);
  const subject = singleLine(decodeWords(head.first("subject")), MAX_SUBJECT_CHARS);
  const kind = mailKind({
    head,
    subject,
    text: body.text,
    partTypes: content.attachments.map(({ contentType }) => contentType),
  });
  const messageId = messageIds(head.first("message-id"))[0] ?? null;
  // Many reports name the mail they are about only in the copy they send back.
  const references = readReferences(head, kind === "bounce" || kind === "complaint" ? content.enclosedId : "");
  const enclosed = kind === "message" ? await readEnclosed(content) : undefined;
  const claim =
    kind === "message" ? readClaim({ head, sender: sender.email, subject, text: body.text, enclosed }) : null;
  const replyTo = head.all("reply-to");
  // Without an id, only Reply-To tells two people's equal requests from one form apart.
  const identity = messageId ?? replyTo[0] ?? null;
  return {
    ...toBody(body),
    incomplete: body.incomplete || content.cut || head.cut,
    kind,
    delayed: kind === "bounce" && isDelay(subject, content),
    fromEmail: sender.email,
    fromName: sender.name ? untrusted(sender.name) : null,
    subject: untrusted(subject),
    messageId,
    references,
    claim,
    authenticationResults: sender.isSole ? head.all("authentication-results") : [],
    attachments: content.attachments.map((file) => ({ ...file, filename: untrusted(file.filename) })),
    contentHash: sha256(JSON.stringify([identity, head.all("from"), head.first("date"), subject, content.hash])),
    filingHash: sha256(JSON.stringify([kind, references, replyTo, claim?.email, content.attachments])),
  };
}

async function readEnclosed({ enclosed }: MimeContent): Promise<Forwarded | undefined> {
  if (!enclosed) return undefined;
  const { text } = await readParts(enclosed);
  return { from: enclosed.from.slice(-MAX_SUBJECT_CHARS), subject: enclosed.subject, text: () => text };
}

async function readContent(source: Uint8Array): Promise<MimeContent> {
  // postal-mime throws at its limits on nesting and parts.
  const content = await (source.length > MAX_INLINE_BYTES
    ? runInChild("mime", source)
    : readMime(source).catch(() => null));
  return content ?? { attachments: [], cut: true, enclosedId: "", actions: [], hash: sha256(source) };
}
