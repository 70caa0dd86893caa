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

export function isReply(head: Head): boolean {
  return head.first("in-reply-to") !== "" || head.first("references") !== "";
}

const SYSTEM_ADDRESS =
  /post_?master@|mailer-daemon|no[-_.]?reply|do[-_.]?not[-_.]?reply|(?:^|[<\s])(?:bounces?|notifications?|alerts?|root|daemon)[@+]/i;

/** A contact form's mail is generated too, but a person wrote it and waits at Reply-To, or else at From. */
export function isForm(head: Head): boolean {
  if (/^auto-(?!generated)/i.test(head.first("auto-submitted"))) return false;
  const replyTo = head.first("reply-to");
  if (replyTo !== "") return !SYSTEM_ADDRESS.test(replyTo) && head.first("in-reply-to") === "";
  const from = head.first("from");
  return (
    isAutoSubmitted(head) &&
    from.includes("@") &&
    !SYSTEM_ADDRESS.test(from) &&
    !isReply(head) &&
    !hasNoReturnPath(head)
  );
}
