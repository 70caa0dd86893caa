import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { lockPendingProposal } from "@/lib/approvals/lock-proposal";
import { asSeenAt } from "@/lib/approvals/warnings";
import type { Person } from "@/lib/auth/actor";
import { denominationOf } from "@/lib/money/money";
import { readTypedAmount } from "@/lib/money/typed-amount";
import { lockOrder } from "@/lib/orders/load-orders";
import { checkbox, rowId, seenRevision } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { proposeSelection, type RefundOutcome } from "./propose-selection";

export const refundEditorInput = z.object({
  ticketId: rowId,
  orderId: rowId,
  seenRevision,
  /** The proposal being edited. The edit is refused if somebody has decided that one meanwhile. */
  replaces: rowId.optional(),
  quantities: z.record(z.string().max(40), z.coerce.number().int().min(0).max(100_000)).default({}),
  shipping: checkbox,
  goodwill: z.string().trim().max(30).default(""),
});

/** A person's own choice of lines, with no model involved. It voids the ticket's open proposal. */
export function proposeByHand(person: Person, input: z.infer<typeof refundEditorInput>): Promise<RefundOutcome> {
  return inWorkspace(person, async (tx) => {
    const ticket = asSeenAt(await lockTicket(tx, input.ticketId), input.seenRevision);
    if (input.replaces) await lockPendingProposal(tx, input.replaces);
    const order = await lockOrder(tx, ticket, input.orderId);

    const goodwill = readTypedAmount(input.goodwill || "0", denominationOf(order.currency));
    if (typeof goodwill !== "number") throw new Refusal("invalid_input", `Goodwill: ${goodwill.problem}.`);
    const lines = Object.entries(input.quantities).flatMap(([key, quantity]) =>
      quantity > 0 ? { key, quantity } : [],
    );
    return proposeSelection(tx, person, { ticket, order, selection: { lines, shipping: input.shipping, goodwill } });
  });
}
