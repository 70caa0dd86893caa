import { ticketJson } from "@/app/api/v1/tickets/json";
import { personRoute } from "@/lib/http/person-route";
import { listTickets, ticketsInput } from "@/lib/tickets/list-tickets";

/** The command palette's ticket search. */
export const GET = personRoute(
  { tool: "list_tickets", permission: "desk:read", input: ticketsInput },
  async (person, input) => ({
    tickets: (await listTickets(person, input)).rows.map(ticketJson),
  }),
);
