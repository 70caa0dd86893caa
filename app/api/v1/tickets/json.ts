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
  category,
  priority,
  assigneeId,
  tags,
}: Ticket): object {
  const customer = { email: customerEmail, name: customerName && reveal(customerName), verified: !senderUnverified };
  return { id, subject: reveal(subject), status, category, priority, assigneeId, tags, customer, lastMessageAt };
}

export function messageJson({
  id,
  author,
  kind,
  createdAt,
  text,
  hiddenText,
  incomplete,
  attachments,
}: Message): object {
  const files = attachments.map((file) => ({ ...file, filename: reveal(file.filename) }));
  return {
    id,
    author,
    kind,
    time: createdAt,
    text: reveal(text),
    hasHiddenText: hiddenText !== null,
    incomplete,
    attachments: files,
  };
}

export function digestJson(reading: Reading): object {
  const { intent, priority, sentiment, language, deadline, partial, leftOut } = reading;
  return {
    intent,
    summary: reveal(reading.summary),
    quotes: reading.quotes.map(reveal),
    points: reading.points.map((point) => ({ ...point, text: reveal(point.text) })),
    openQuestions: reading.openQuestions.map(reveal),
    priority,
    sentiment,
    language,
    deadline,
    partial,
    leftOut,
  };
}
