import { createHash } from "node:crypto";
import PostalMime, { type Attachment } from "postal-mime";
import { MAX_ATTACHMENTS, MAX_FILENAME_CHARS, MAX_INLINE_BYTES, MAX_TEXT_CHARS } from "@/lib/mail/limits";
import { singleLine } from "./invisible";

export type MimeContent = {
  text?: string;
  html?: string;
  attachments: { filename: string; contentType: string; size: number }[];
  /** Some attachments are not listed. */
  cut: boolean;
  /** The Message-ID header of a mail that this one encloses or quotes, or "". */
  enclosedId: string;
  /** The first mail that this one encloses, unless this one is a delivery report. */
  enclosed?: { from: string; subject: string; text?: string; html?: string };
  /** What a delivery report says happened for each recipient, such as "failed" or "delayed". */
  actions: string[];
  /** Covers the decoded parts, so line endings and transfer encodings do not change it. */
  hash: string;
};

const CONTENT_TYPE = /^[\w.+-]{1,100}\/[\w.+-]{1,100}$/;
const DELIVERY_STATUS = /^message\/(?:global-)?delivery-status$/;
const ENCLOSED_MAIL = /^(?:message\/(?:rfc822|global)|text\/rfc822)(?:-headers)?$/;

/** Decodes the parts of a mail. It does not yield to the event loop, so large mail goes through the child process. */
export async function readMime(source: Uint8Array): Promise<MimeContent> {
  const { text, html, attachments } = await PostalMime.parse(source);
  const enclosed = attachments.find(({ mimeType }) => ENCLOSED_MAIL.test(mimeType));
  const quoted = enclosed ? bytesOf(enclosed).toString("latin1", 0, MAX_INLINE_BYTES) : (text ?? "");
  const status = attachments.find(({ mimeType }) => DELIVERY_STATUS.test(mimeType));
  const report = status ? bytesOf(status).toString("latin1", 0, MAX_INLINE_BYTES) : "";
  return {
    actions: report.toLowerCase().match(/(?<=^action:[ \t]{0,9})[a-z]+/gm) ?? [],
    enclosed: status ? undefined : await readEnclosed(enclosed ?? (await findInlined(source))),
    // One character over the limit tells the caller that there was more.
    text: text?.slice(0, MAX_TEXT_CHARS + 1),
    html,
    attachments: attachments.slice(0, MAX_ATTACHMENTS).map(describeAttachment),
    cut: attachments.length > MAX_ATTACHMENTS,
    enclosedId: /^Message-ID:\s{0,20}(\S{1,998})/im.exec(quoted)?.[1] ?? "",
    hash: sha256(JSON.stringify([text?.trim(), html?.trim(), attachments.map(hashAttachment)])),
  };
}

/** The parser writes an enclosed mail that is marked inline into the text, where its bounds are lost. */
async function findInlined(source: Uint8Array): Promise<Attachment | undefined> {
  if (!Buffer.from(source.buffer, source.byteOffset, source.length).includes("message/rfc822")) return undefined;
  const { attachments } = await PostalMime.parse(source, { forceRfc822Attachments: true });
  return attachments.find(({ mimeType }) => ENCLOSED_MAIL.test(mimeType));
}

async function readEnclosed(attachment: Attachment | undefined): Promise<MimeContent["enclosed"]> {
  const mail = attachment && (await PostalMime.parse(bytesOf(attachment)).catch(() => undefined));
  if (!mail?.from?.address) return undefined;
  const { from, subject = "", text, html } = mail;
  return { from: `${from.name} <${from.address}>`, subject, text: text?.slice(0, MAX_TEXT_CHARS), html };
}

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

function describeAttachment(attachment: Attachment): MimeContent["attachments"][number] {
  const name = singleLine(attachment.filename ?? "", Infinity).replace(/[/\\]/g, "_");
  return {
    // The end of a long name is kept, since the extension says what the file is.
    filename: (name.length > MAX_FILENAME_CHARS ? `…${name.slice(1 - MAX_FILENAME_CHARS)}` : name) || "unnamed",
    contentType: CONTENT_TYPE.test(attachment.mimeType) ? attachment.mimeType : "application/octet-stream",
    size: bytesOf(attachment).length,
  };
}

function hashAttachment(attachment: Attachment): [filename: string | null, hash: string] {
  const bytes = bytesOf(attachment);
  const hasLines = /^(?:text|message)\//.test(attachment.mimeType);
  return [attachment.filename, sha256(hasLines ? bytes.toString("latin1").replaceAll("\r\n", "\n") : bytes)];
}

function bytesOf({ content }: Attachment): Buffer {
  return content instanceof ArrayBuffer ? Buffer.from(content) : Buffer.from(content);
}
