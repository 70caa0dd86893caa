import { changeCustomer, changeInput } from "@/lib/mail/requester/change-customer";
import { viewTicket } from "@/lib/tickets/view-ticket";

export const OTHER = "ada@home.example";

/** Gives the ticket to another customer, and returns its page. */
export async function changeTo({ agent }, ticketId, fields = {}) {
  const { revision } = (await viewTicket(agent, ticketId)).ticket;
  const form = { ticketId, seenRevision: revision, customerEmail: OTHER, subject: "Kettle", message: "It leaks." };
  await changeCustomer(agent, changeInput.parse({ ...form, ...fields }));
  return viewTicket(agent, ticketId);
}
