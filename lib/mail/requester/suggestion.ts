import type { Message, RequesterClaim, Ticket } from "@/db/schema";

export type Suggestion = RequesterClaim & { message: Message };

/** The newest claim of another requester that staff have not decided on. */
export function suggestionFor({ ticket, thread }: { ticket: Ticket; thread: Message[] }): Suggestion | undefined {
  const message = thread.findLast(
    ({ kind, claim, confirmed }) => kind === "message" && claim && !confirmed && claim.email !== ticket.customerEmail,
  );
  return message?.claim ? { ...message.claim, message } : undefined;
}
