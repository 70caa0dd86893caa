import { route } from "@/lib/http/route";
import { listTickets, ticketsInput } from "@/lib/tickets/list-tickets";
import { ticketJson } from "./json";

export const GET = route({ tool: "list_tickets", permission: "desk:read", input: ticketsInput }, async (key, input) => {
  const { rows, nextCursor } = await listTickets(key, input);
  return { tickets: rows.map(ticketJson), nextCursor };
});
