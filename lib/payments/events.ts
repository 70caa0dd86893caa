import "server-only";
import { inArray } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "@/db/client";
import { orders } from "@/db/schema";
import { isStripePayment } from "./objections";

export const EVENT_TYPES = [
  "refund.created",
  "refund.updated",
  "refund.failed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.dispute.closed",
  "charge.dispute.funds_withdrawn",
  "charge.dispute.funds_reinstated",
] as const;

const reference = z.string().nullable().default(null);

const paymentEvent = z.object({
  type: z.enum(EVENT_TYPES),
  data: z.object({ object: z.object({ charge: reference, payment_intent: reference }) }),
});

/** Events repeat and come out of order, so all that is taken from one is which payment to ask about. */
export async function ordersNamedBy(tx: Tx, events: unknown[]): Promise<string[]> {
  const references = events
    .flatMap((event) => Object.values(paymentEvent.safeParse(event).data?.data.object ?? {}))
    .filter(isStripePayment);
  const rows = await tx.select({ id: orders.id }).from(orders).where(inArray(orders.paymentReference, references));
  return rows.map(({ id }) => id);
}
