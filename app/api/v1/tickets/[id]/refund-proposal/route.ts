import { route } from "@/lib/http/route";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { ticketIdInput } from "@/lib/tickets/load-ticket";

export const POST = route(
  { tool: "propose_refund", permission: "refund:propose", input: ticketIdInput },
  async (key, { ticketId }) => {
    const { outcome, rule, message, proposal } = await proposeRefund(key, ticketId);
    if (!proposal) return { outcome, reason: message, rule, proposal };
    const { id, status, escalated, expiresAt, payload } = proposal;
    const { orderNumber, amount, currency } = payload;
    return {
      outcome,
      reason: message,
      rule,
      proposal: { id, orderNumber, amount, currency, status, escalated, expiresAt },
    };
  },
);
