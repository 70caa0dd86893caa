import type { Heading, Message, Ticket } from "@/db/schema";

export function headingOf({ heading }: Pick<Message, "heading">, ticket: Ticket): Heading {
  return heading ?? { email: ticket.customerEmail, name: ticket.customerName, subject: ticket.subject };
}
