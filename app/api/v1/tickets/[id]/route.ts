import { route } from "@/lib/http/route";
import { ticketIdInput } from "@/lib/tickets/load-ticket";
import { getTicket } from "@/lib/tickets/view-ticket";
import { digestJson, messageJson, ticketJson } from "../json";

export const GET = route(
  { tool: "get_ticket", permission: "desk:read", input: ticketIdInput },
  async (key, { ticketId }) => {
    const { ticket, thread, reading } = await getTicket(key, ticketId);
    return { ...ticketJson(ticket), messages: thread.map(messageJson), digest: reading && digestJson(reading) };
  },
);
