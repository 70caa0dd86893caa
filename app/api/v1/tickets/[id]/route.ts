import { route } from "@/lib/http/route";
import { ticketIdInput } from "@/lib/tickets/load-ticket";
import { getTicket } from "@/lib/tickets/view-ticket";
import { digestJson, messageJson, ticketJson } from "../json";

export const GET = route(
  { tool: "get_ticket", permission: "desk:read", input: ticketIdInput },
  async (key, { ticketId }) => {
    const { ticket, thread, reading } = await getTicket(key, ticketId);
    // A caller would take these for the customer's own words.
    const own = thread.filter(({ kind }) => kind !== "set_aside" && kind !== "contact_answer");
    return { ...ticketJson(ticket), messages: own.map(messageJson), digest: reading && digestJson(reading) };
  },
);
