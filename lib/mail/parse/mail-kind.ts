import type { MailKind } from "@/db/vocabulary";
import { isBounce } from "./bounces";
import { type Evidence, hasNoReturnPath, isAutoSubmitted, isForm, isReport } from "./machine-signs";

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
 * Goes by the mail's own headers. Its text can only back them up: a customer who mentions or forwards a bounce has
 * written a message.
 */
export function mailKind(evidence: Evidence): MailKind {
  if (isComplaint(evidence)) return "complaint";
  if (isBounce(evidence)) return "bounce";
  return isAutoReply(evidence) ? "auto_reply" : "message";
}

function isComplaint({ head, subject, partTypes }: Evidence): boolean {
  return (
    isReport(head, "feedback-report", partTypes) ||
    // Microsoft's feedback loop predates the standard format.
    (/^complaint about message from [\d.:a-f]+$/i.test(subject) && /\bstaff@hotmail\.com\b/i.test(head.first("from")))
  );
}

function isAutoReply({ head, subject, partTypes }: Evidence): boolean {
  const isReply = head.first("in-reply-to") !== "";
  return (
    (isAutoSubmitted(head) && !isForm(head)) ||
    isReport(head, "disposition-notification", partTypes) ||
    ["x-autoreply", "x-autorespond", "x-autoresponder"].some((name) => /^(?!no$|false$)./i.test(head.first(name))) ||
    ["precedence", "x-precedence"].some((name) => /^auto[_-]reply/i.test(head.first(name))) ||
    /^vacation/i.test(head.first("x-apple-action")) ||
    (hasNoReturnPath(head) && isReply) ||
    AUTO_REPLY_SUBJECT.test(subject)
  );
}
