import type { Message, Reading, Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";

export function ticketJson({
  id,
  subject,
  status,
  customerEmail,
  customerName,
  senderUnverified,
  lastMessageAt,
}: Ticket): object {
  const customer = { email: customerEmail, name: customerName && reveal(customerName), verified: !senderUnverified };
  return { id, subject: reveal(subject), status, customer, lastMessageAt };
}

export function messageJson({ author, kind, createdAt, text, hiddenText, incomplete, attachments }: Message): object {
  const files = attachments.map((file) => ({ ...file, filename: reveal(file.filename) }));
  return {
    author,
    kind,
    time: createdAt,
    text: reveal(text),
    hasHiddenText: hiddenText !== null,
    incomplete,
    attachments: files,
  };
}

export function digestJson({ intent, summary, quotes, openQuestions, partial }: Reading): object {
  return {
    intent,
    summary: reveal(summary),
    quotes: quotes.map(reveal),
    openQuestions: openQuestions.map(reveal),
    partial,
  };
}
