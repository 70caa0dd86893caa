import "server-only";
import type { Tx } from "@/db/client";
import type { Proposal, RefundPayload, Ticket } from "@/db/schema";
import { insertProposal } from "@/lib/approvals/insert-proposal";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { payingAccount } from "@/lib/payments/accounts";
import { stripeObjection } from "@/lib/payments/objections";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { authorityOf } from "./authority";
import { decide, type Objection } from "./policy";
import { priceRefund, type Selection } from "./price-refund";

export type RefundOutcome =
  | ({ outcome: "proposed"; proposal: Proposal<RefundPayload> } & Objection)
  | ({ outcome: "needs_info" | "denied"; proposal: null } & Objection);

/** Returned and not thrown, so that its audit row commits. */
export async function notProposed(
  tx: Tx,
  caller: Caller,
  ticket: Ticket,
  outcome: "needs_info" | "denied",
  { rule, message }: Objection,
): Promise<RefundOutcome> {
  await record(tx, caller, { tool: "propose_refund", target: `ticket:${ticket.id}`, decision: "denied", reason: rule });
  return { outcome, rule, message, proposal: null };
}

/** Prices a selection, puts it to policy and, unless denied, makes it the ticket's one open refund proposal. */
export async function proposeSelection(
  tx: Tx,
  caller: Caller,
  { ticket, order, selection }: { ticket: Ticket; order: OrderWithBalance; selection: Selection },
  now: Date = new Date(),
): Promise<RefundOutcome> {
  const price = priceRefund(order.balance, selection);
  if (!price) {
    const message = `Order ${order.number} does not have that many of these items left to refund.`;
    return notProposed(tx, caller, ticket, "denied", { rule: "exceeds_quantity", message });
  }

  const { rules } = await loadWorkspace(tx);
  const { left } = order.balance;
  const policy = decide(await authorityOf(tx, caller, order.currency), {
    amount: price.amount,
    lines: price.lines,
    order,
    left,
    rules,
    askedAt: now,
  });
  if (policy.result === "deny") return notProposed(tx, caller, ticket, "denied", policy);
  const account = await payingAccount(tx);
  const unpayable = account && stripeObjection(order, price.amount);
  if (unpayable) return notProposed(tx, caller, ticket, "denied", unpayable);

  const payload: RefundPayload = {
    action: "refund",
    orderId: order.id,
    orderNumber: order.number,
    order: { version: order.version, paymentState: order.paymentState, total: order.total, left, lines: order.lines },
    currency: order.currency,
    payment: order.paymentReference,
    account,
    ...price,
  };
  const proposal = await insertProposal(tx, caller, {
    ticket,
    payload,
    decision: policy.result,
    rule: policy.rule,
    rules,
    now,
  });
  return { outcome: "proposed", rule: policy.rule, message: policy.message, proposal };
}
