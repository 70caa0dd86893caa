import { type Evidence, hasNoReturnPath, isAutoSubmitted, isForm, isReply, isReport } from "./machine-signs";

const AUTO_REPLY_LABELS = [
  "auto(?:matic|mated)?[ -]?(?:reply|response|respons|responder)",
  "out of (?:the )?office(?: auto-?reply| reply)?",
  "automatische antwort|abwesenheitsnotiz|automatisch antwoord|automatiskt? svar|autosvar",
  "réponse automatique|respuesta automática|resposta automática|risposta automatica",
  "odpowiedź automatyczna|автоматический ответ|автоответ|自動応答|自動返信|自动回复|자동 회신",
].join("|");
/** The label must stand alone, so "Automatic reply feature is broken" stays a message. */
const AUTO_REPLY_SUBJECT = new RegExp(String.raw`^[[(]?(?:${AUTO_REPLY_LABELS})\s*(?:[:：\])]|[-–] |re:|$)`, "i");

/** A person can write "Out of office - please hold my parcel" too, so the label needs a second sign. */
export function isLabelledAutoReply({ head, subject }: Evidence): boolean {
  if (!AUTO_REPLY_SUBJECT.test(subject)) return false;
  return (
    isReply(head) ||
    hasNoReturnPath(head) ||
    (isAutoSubmitted(head) && !isForm(head)) ||
    head.first("x-auto-response-suppress") !== "" ||
    /^(?:bulk|junk)/i.test(head.first("precedence"))
  );
}

export function isAutoReply(evidence: Evidence): boolean {
  const { head, partTypes } = evidence;
  return (
    (isAutoSubmitted(head) && !isForm(head)) ||
    isReport(head, "disposition-notification", partTypes) ||
    ["x-autoreply", "x-autorespond", "x-autoresponder"].some((name) => /^(?!no$|false$)./i.test(head.first(name))) ||
    ["precedence", "x-precedence"].some((name) => /^auto[_-]reply/i.test(head.first(name))) ||
    /^vacation/i.test(head.first("x-apple-action")) ||
    (hasNoReturnPath(head) && head.first("in-reply-to") !== "") ||
    isLabelledAutoReply(evidence)
  );
}
