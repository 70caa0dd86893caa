import type { Head } from "./read-head";

export type Evidence = { head: Head; subject: string; text: string; partTypes: string[] };

export function isReport(head: Head, type: string, partTypes: string[]): boolean {
  const contentType = head.first("content-type").toLowerCase();
  return (
    contentType.startsWith("multipart/report") && (contentType.includes(type) || partTypes.includes(`message/${type}`))
  );
}

export function isAutoSubmitted(head: Head): boolean {
  return /^(?!no\b)\w/i.test(head.first("auto-submitted"));
}

export function hasNoReturnPath(head: Head): boolean {
  return /^<\s*(?:mailer-daemon)?>$/i.test(head.first("return-path"));
}

/** A contact form's mail is generated too, but a person wrote it and waits at Reply-To. */
export function isForm(head: Head): boolean {
  const replyTo = head.first("reply-to");
  return (
    replyTo !== "" &&
    !/postmaster@|mailer-daemon|no-?reply/i.test(replyTo) &&
    head.first("in-reply-to") === "" &&
    !/^auto-(?!generated)/i.test(head.first("auto-submitted"))
  );
}
