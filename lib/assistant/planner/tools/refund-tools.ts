import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import type { Reading } from "@/db/schema";
import { isRefund, loadProposals } from "@/lib/approvals/load-proposals";
import { asSeenAt } from "@/lib/approvals/warnings";
import { MATCH_ITEMS, type MatchOutput, matcherInput } from "@/lib/assistant/matcher/match-items";
import { resolveRefund } from "@/lib/assistant/reader/handles";
import { assertSameCustomer } from "@/lib/mail/requester/same-customer";
import { formatMoney } from "@/lib/money/money";
import { lockOrder } from "@/lib/orders/load-orders";
import { alreadyGranted } from "@/lib/refunds/plan-refund";
import { proposeRefund as proposeFromDigest } from "@/lib/refunds/propose-refund";
import { proposeSelection, type RefundOutcome } from "@/lib/refunds/propose-selection";
import { Refusal } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { refundWords } from "../refund-words";
import type { Choice, RunTicket } from "../run-ticket";
import { defineTool, problem, type ToolOutcome, ticketOf } from "../tool";
import { readingFor } from "./ticket-tools";

const PROBLEMS: Record<NonNullable<MatchOutput["problem"]> | "unknown_order", string> = {
  // The same words whether the number is another customer's or nobody's.
  unknown_order: "No order of this customer matches. Name one of theirs, or ask them for the number.",
  which_order: "Which order is it? Give its number.",
  which_items: "Which items should be refunded? Name them, with the order's number if it is not this ticket's.",
  amount: "The assistant refunds whole items and shipping. For any other amount, use “Refund by hand” on the order.",
};

/** Handles back to lines of an order that this refund may be on. */
function resolve(choice: Choice | null, { orders, possible }: RunTicket): Exclude<Reading["refund"], string> | null {
  const refund = resolveRefund(choice, { orders, mentions: { named: [], any: [] } });
  return typeof refund === "object" && possible.some(({ id }) => id === refund.orderId) ? refund : null;
}

function report({ outcome, rule, message, proposal }: RefundOutcome, { openCard }: RunTicket): ToolOutcome {
  if (!proposal) {
    const text = outcome === "denied" ? `Denied by policy. ${message}` : message;
    return { result: { outcome, rule }, shown: { kind: "notice", text } };
  }
  const replaced = openCard && openCard.proposal.id !== proposal.id;
  const remark = replaced ? `${message} It replaces the one for ${formatMoney(openCard.proposal.payload)}.` : message;
  return {
    result: { outcome, rule, needsSecondPerson: proposal.escalated },
    shown: { kind: "proposal", proposalId: proposal.id, remark },
  };
}

export const prepareRequestedRefund = defineTool({
  description: "Proposes the refund that the customer asked for. Use it when the agent names no items and no order.",
  activity: "Preparing the refund that the customer asked for",
  permission: "refund:propose",
  input: z.strictObject({}),
  async run(run) {
    const ticket = ticketOf(run);
    const { refund } = await readingFor(run);
    // Reading takes a while, and starts again if the customer changes.
    await inWorkspace(run.caller, (tx) => assertSameCustomer(tx, ticket));
    if (ticket.whichOrder) return problem("which_order", PROBLEMS.which_order);
    const orderId = ticket.openCard?.order.id ?? (typeof refund === "object" && refund.orderId);
    if (orderId && !ticket.possible.some(({ id }) => id === orderId)) {
      return problem("which_items", PROBLEMS[ticket.possible.length > 0 ? "which_items" : "unknown_order"]);
    }
    run.signal.throwIfAborted();
    return report(await proposeFromDigest(run.caller, ticket.id), ticket);
  },
});

export const matchItems = defineTool({
  description:
    "Turns the items named in the agent's request, or a change to the open refund, into arguments for propose_refund.",
  activity: "Matching your words to the order",
  permission: "refund:propose",
  input: z.strictObject({}),
  async run(run) {
    const ticket = ticketOf(run);
    if (ticket.possible.length === 0) return problem("unknown_order", PROBLEMS.unknown_order);
    if (ticket.whichOrder) return problem("which_order", PROBLEMS.which_order);
    const match = await run.ask(MATCH_ITEMS, matcherInput(refundWords(run), ticket));
    // Only handles that resolve go back to the planner, since a handle is a string of the matcher's choosing.
    if (match.refund && resolve(match.refund, ticket)) return { result: match.refund, shown: null };
    const word = match.problem ?? "which_items";
    return problem(word, PROBLEMS[word]);
  },
});

const key = ({ order, lines, shipping }: Choice): string =>
  JSON.stringify([order, shipping, lines.map(({ line, quantity }) => `${line} ${quantity}`).sort()]);

export const proposeRefund = defineTool({
  description: "Proposes a refund of these lines, in place of any open one. Code computes the amount.",
  activity: "Pricing the refund and checking policy",
  permission: "refund:propose",
  input: z.strictObject({
    order: z.string().regex(/^[A-Z]$/),
    lines: z
      .array(z.strictObject({ line: z.string().regex(/^[A-Z]\d{1,4}$/), quantity: z.int().min(1).max(100_000) }))
      .max(250),
    shipping: z.boolean(),
  }),
  async run(run, choice) {
    const ticket = ticketOf(run);
    const { caller } = run;
    const refund = resolve(choice, ticket);
    if (!refund) return problem("unknown_order", PROBLEMS.unknown_order);
    const open = ticket.openCard?.proposal;
    if (open?.payload.goodwill)
      return problem("has_goodwill", "The open refund includes goodwill. Edit it on its card.");
    if (ticket.proposed && key(ticket.proposed) === key(choice))
      return report(await proposeFromDigest(caller, ticket.id), ticket);

    return inWorkspace(caller, async (tx) => {
      // As with an edit by hand, mail that came after the open proposal still has to be acknowledged.
      const locked = asSeenAt(await lockTicket(tx, ticket.id), open?.ticketRevision ?? ticket.revision);
      await assertSameCustomer(tx, ticket);
      const earlier = (await loadProposals(tx, ticket.id)).filter(isRefund);
      if (earlier[0]?.id !== ticket.latest?.id || earlier[0]?.status !== ticket.latest?.status) {
        throw new Refusal("conflict", "Somebody worked on this refund meanwhile. Look at its card first.", {
          reason: "refund_changed",
        });
      }
      const order = await lockOrder(tx, locked, refund.orderId);
      const selection = { ...refund, goodwill: 0 };
      const outcome = await proposeSelection(tx, caller, { ticket: locked, order, selection });
      const again = alreadyGranted(
        order,
        earlier.map(({ id }) => id),
        selection,
      );
      const message = again
        ? `${outcome.message} This is on top of an earlier refund of the same item.`
        : outcome.message;
      return report({ ...outcome, message }, ticket);
    });
  },
});
