import { route } from "@/lib/http/route";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { ticketIdInput } from "@/lib/tickets/load-ticket";
import { proposalJson } from "../../../assistant/json";

export const POST = route(
  { tool: "propose_refund", permission: "refund:propose", input: ticketIdInput },
  async (key, { ticketId }) => {
    const { outcome, rule, message, proposal } = await proposeRefund(key, ticketId);
    return { outcome, reason: message, rule, proposal: proposal && proposalJson(proposal) };
  },
);
