import "server-only";
import { z } from "zod";
import type { Reading } from "@/db/schema";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { orderHandle } from "@/lib/assistant/reader/handles";
import { formatMoney, toDecimal } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { Refusal } from "@/lib/runtime/refusal";
import { DAY, isoDate } from "@/lib/runtime/time";
import { defineTool, type ToolRun, ticketOf } from "../tool";

/** The stored digest if it is current. A reading belongs to the ticket, so cancelling the run leaves it going. */
export async function readingFor(run: ToolRun): Promise<Reading> {
  run.signal.throwIfAborted();
  const cancelled = new Promise<never>((_, reject) =>
    run.signal.addEventListener("abort", () => reject(run.signal.reason), { once: true }),
  );
  const digest = await Promise.race([digestTicket(run.caller, ticketOf(run).id, run.standIn), cancelled]);
  if (!digest.reading) throw new Refusal("model_unavailable", `The ticket could not be read. ${digest.failure}`);
  return digest.reading;
}

export const showSummary = defineTool({
  description: "Shows this ticket's digest: what the customer wants, what was tried or promised, and deadlines.",
  activity: "Opening the digest",
  permission: "desk:read",
  input: z.strictObject({}),
  async run(run) {
    const { intent, priority, sentiment, language } = await readingFor(run);
    return { result: { intent, priority, sentiment, language }, shown: { kind: "digest", ticketId: ticketOf(run).id } };
  },
});

function describe({ number, placedAt, paymentState, total, currency, balance }: OrderWithBalance): string {
  const money = (amount: number): string => formatMoney({ amount, currency });
  const reserved = balance.reserved > 0 ? `, ${money(balance.reserved)} on its way` : "";
  const refunds = `${money(balance.refunded)} refunded${reserved}, ${money(balance.left)} left`;
  return `Order ${number} of ${isoDate(placedAt)}: ${money(total)}, ${paymentState === "paid" ? refunds : "not paid"}.`;
}

export const showOrders = defineTool({
  description: "Shows this customer's orders, with what is refunded and what is left on each.",
  activity: "Looking up this customer's orders",
  permission: "desk:read",
  input: z.strictObject({}),
  async run(run) {
    const { orders, openCard } = ticketOf(run);
    const figures = orders.map(({ placedAt, currency, total, balance }, index) => {
      const major = (amount: number): number => Number(toDecimal({ amount, currency }));
      const daysAgo = Math.floor((Date.now() - placedAt.getTime()) / DAY);
      return { order: orderHandle(index), daysAgo, currency, total: major(total), left: major(balance.left) };
    });
    const waiting = openCard ? [`A refund of ${formatMoney(openCard.proposal.payload)} waits for approval.`] : [];
    const text = [...orders.map(describe), ...waiting].join("\n") || "No order is under this customer's address.";
    return { result: { orders: figures }, shown: { kind: "notice", text } };
  },
});
