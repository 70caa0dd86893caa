import type { MailKind } from "@/db/vocabulary";
import { isAutoReply } from "./auto-replies";
import { isBounce } from "./bounces";
import { type Evidence, isReport } from "./machine-signs";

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
