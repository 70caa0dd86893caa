import type { MailKind } from "@/db/vocabulary";
import type { Head } from "./read-head";

type Evidence = { head: Head; subject: string; partTypes: string[] };

const BOUNCE_SUBJECT =
  /^(?:undeliver|returned mail|failure notice|(?:mail |message )?delivery (?:status|fail|has failed|notification|report)|mail system error|non remis|unzustellbar|no se puede entregar|onbestelbaar|non recapitabile)/i;

const DELAY_SUBJECT = /^warning\b|\(delay\)|\bdelayed\b|\bstill being retried\b|verzögert|retardée?\b/i;

const AUTO_REPLY_LABELS = [
  "auto(?:matic|mated)?[ -]?(?:reply|response|respons|responder)",
  "out of (?:the )?office(?: auto-?reply| reply)?",
  "automatische antwort|abwesenheitsnotiz|automatisch antwoord|automatiskt? svar|autosvar",
  "réponse automatique|respuesta automática|resposta automática|risposta automatica",
  "odpowiedź automatyczna|автоматический ответ|автоответ|自動応答|自動返信|自动回复|자동 회신",
].join("|");
/** The label must stand alone, so "Automatic reply feature is broken" stays a message. */
const AUTO_REPLY_SUBJECT = new RegExp(String.raw`^[[(]?(?:${AUTO_REPLY_LABELS})\s*(?:[:：\])]|[-–] |re:|$)`, "i");

/**
 * Goes by the mail's own headers, never by its text or by what it encloses: a customer who mentions or forwards
 * a bounce has written a message.
 */
export function mailKind(evidence: Evidence): MailKind {
  if (isComplaint(evidence)) return "complaint";
  if (isBounce(evidence)) return "bounce";
  return isAutoReply(evidence) ? "auto_reply" : "message";
}

/** A report that names no failure: a warning, or a notice of delivery. Without a status part, the subject decides. */
export function isDelay(subject: string, { actions }: { actions: string[] }): boolean {
  return actions.length > 0 ? !actions.some((action) => /^(?:fail|expired)/.test(action)) : DELAY_SUBJECT.test(subject);
}

function isComplaint({ head, subject, partTypes }: Evidence): boolean {
  return (
    isReport(head, "feedback-report", partTypes) ||
    // Microsoft's feedback loop predates the standard format.
    (/^complaint about message from [\d.:a-f]+$/i.test(subject) && /\bstaff@hotmail\.com\b/i.test(head.first("from")))
  );
}

function isBounce({ head, subject, partTypes }: Evidence): boolean {
  if (isReport(head, "delivery-status", partTypes)) return true;
  if (head.all("x-failed-recipients").length > 0 || head.all("x-ms-exchange-message-is-ndr").length > 0) return true;
  const from = head.first("from");
  if (/(?:^|<)mailer[-_]?daemon(?:[@>]|\s*\(|$)/i.test(from)) return true;
  const fromSystem = hasNoReturnPath(head) || /(?:^|<)post_?master@|<>/i.test(from) || autoSubmitted(head) !== "no";
  return fromSystem && (BOUNCE_SUBJECT.test(subject) || partTypes.includes("message/delivery-status"));
}

function isAutoReply({ head, subject, partTypes }: Evidence): boolean {
  const isReply = head.first("in-reply-to") !== "";
  // A contact form marks its mail as generated too, but a person wrote it and waits at Reply-To.
  const isForm = autoSubmitted(head) === "auto-generated" && head.first("reply-to") !== "" && !isReply;
  return (
    (autoSubmitted(head) !== "no" && !isForm) ||
    isReport(head, "disposition-notification", partTypes) ||
    ["x-autoreply", "x-autorespond", "x-autoresponder"].some((name) => /^(?!no$|false$)./i.test(head.first(name))) ||
    ["precedence", "x-precedence"].some((name) => /^auto[_-]reply/i.test(head.first(name))) ||
    /^vacation/i.test(head.first("x-apple-action")) ||
    (hasNoReturnPath(head) && isReply) ||
    AUTO_REPLY_SUBJECT.test(subject)
  );
}

function isReport(head: Head, type: string, partTypes: string[]): boolean {
  const contentType = head.first("content-type").toLowerCase();
  return (
    contentType.startsWith("multipart/report") && (contentType.includes(type) || partTypes.includes(`message/${type}`))
  );
}

function autoSubmitted(head: Head): string {
  return /^[\w-]+/.exec(head.first("auto-submitted"))?.[0].toLowerCase() ?? "no";
}

function hasNoReturnPath(head: Head): boolean {
  return /^<\s*(?:mailer-daemon)?>$/i.test(head.first("return-path"));
}
