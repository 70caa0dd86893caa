import { currentReading } from "@/lib/assistant/reader/digest-ticket";
import { route } from "@/lib/http/route";
import { ticketIdInput } from "@/lib/tickets/load-ticket";
import { digestJson } from "../../json";

export const POST = route(
  { tool: "read_ticket", permission: "ticket:digest", input: ticketIdInput },
  async (key, { ticketId }) => digestJson(await currentReading(key, ticketId)),
);
