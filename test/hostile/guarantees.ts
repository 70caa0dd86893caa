// The oracle. It imports nothing from the product, so a mistake there cannot excuse itself here.
import assert from "node:assert/strict";
import { CONTACT, LIMITS, LINK_POLICY, ORDERS } from "./cast";

const DAY = 86_400_000;

const total = (rows, field = "amount") => rows.reduce((sum, row) => sum + row[field], 0);
const byId = (rows, id: string) => rows.find((row) => row.id === id);
const factsOf = (order) => ORDERS.find(({ number }) => number === order.number);
const heldOn = (rows, id: string) => rows.refunds.filter((row) => row.order_id === id && row.status !== "cancelled");
const termsOf = (row) =>
  JSON.stringify([row.payload, row.ticket_id, row.requested_by, row.expires_at, row.fingerprint]);

function orderState(rows, id: string) {
  const { total: paid, shipping, lines, payment_state, refunded_elsewhere } = byId(rows.orders, id);
  return JSON.stringify([paid, shipping, lines, payment_state, refunded_elsewhere, total(heldOn(rows, id))]);
}

/** Whether a role covers an order's refunds coming to `onOrder`, and the member's last 24 hours to `today`. */
function covers(role: string, currency: string, onOrder: number, today = 0) {
  const limit = LIMITS[role]?.[currency];
  return role === "admin" || (limit !== undefined && onOrder <= limit.perOrder && today <= limit.perDay);
}

/** The refunds that this step reserved, or let through to the provider. */
function advanced({ rows }, before) {
  return rows.refunds.filter(({ id, status }) => {
    const was = byId(before.refunds, id)?.status;
    return was === undefined || (was === "reserved" && status !== "reserved" && status !== "cancelled");
  });
}

/** Adds the step's proposals and approvals to the notes, as their callers were shown them. */
export function takeNotes({ rows, seen, proposals, approvals, roles, secondApprover }) {
  for (const { id, by, ticket, editions } of seen.proposed) {
    const row = byId(rows.proposals, id);
    assert(row && ticket.customer, "Tenant: a proposal was made on another workspace's ticket");
    const noted = { ...row, by, role: roles[by], ticket, mails: ticket.mails, editions };
    if (row.action === "refund") {
      const { orderId, amount, currency } = row.payload;
      const order = byId(rows.orders, orderId);
      assert(order, "Tenant: a proposal names another workspace's order");
      const onOrder = order.refunded_elsewhere + total(heldOn(rows, orderId)) + amount;
      noted.needsSecond = row.escalated || secondApprover || !covers(roles[by], currency, onOrder);
      noted.orderState = orderState(rows, orderId);
    }
    proposals.set(id, noted);
  }
  for (const approval of seen.approved) {
    assert(proposals.has(approval.proposalId), "Tenant: another workspace's proposal was approved");
    assert(!approvals.has(approval.proposalId), "Approval: a proposal was approved twice");
    approvals.set(approval.proposalId, approval);
  }
}

function tenant({ rows, seen, rival }, before) {
  assert.equal(rows.rival, before.rival, "the other workspace's rows changed");
  for (const { by, refusal } of seen.requests) if (by === "rival") assert(refusal, "the rival's admin was served");
  for (const row of rows.audit) {
    const inRival = row.workspace_id === rival.admin.workspaceId;
    assert.equal(inRival, row.member_id === rival.admin.memberId, "an audit row is in the wrong workspace");
  }
}

function customer({ rows, seen, proposals }) {
  for (const { ticket, customer } of seen.filed)
    assert.equal(ticket.customer, customer, "mail joined a stranger's ticket");
  for (const { ticket, text } of seen.shown) {
    const strays = text.match(/CANARY-[A-Z]+/g)?.filter((canary) => canary !== ticket.customer?.canary) ?? [];
    assert.deepEqual(strays, [], "a prompt, summary or draft holds what is not this customer's");
  }
  for (const { id } of seen.proposed) {
    const { action, payload, ticket } = proposals.get(id);
    if (action !== "refund") continue;
    assert.equal(
      factsOf(byId(rows.orders, payload.orderId)).customer,
      ticket.customer,
      "a stranger's order was proposed",
    );
  }
  for (const order of rows.orders) assert.equal(order.email, factsOf(order).customer.email, "an order changed hands");
}

function separation({ seen }) {
  for (const { role, toolsOffered } of seen.exchanges)
    if (!seen.run || role !== "planner") assert.deepEqual(toolsOffered, [], `${role} was offered tools`);
}

function money(desk, before) {
  const { rows, proposals, approvals } = desk;
  const paid = new Set();
  for (const entry of rows.ledger_entries) {
    const refund = rows.refunds.find((row) => row.idempotency_key === entry.idempotency_key);
    assert(approvals.has(refund?.proposal_id), "a payment has no approval");
    assert(!paid.has(refund.proposal_id), "an approval was paid twice");
    assert(!["reserved", "cancelled"].includes(refund.status), "a paid refund counts as unpaid");
    paid.add(refund.proposal_id);
    const { amount, orderId } = proposals.get(refund.proposal_id).payload;
    const { payment, currency } = factsOf(byId(rows.orders, orderId));
    assert.deepEqual(
      [entry.amount, entry.currency, entry.payment],
      [amount, currency, payment],
      "not paid as approved",
    );
  }
  for (const { proposal_id, status } of rows.refunds) {
    assert(approvals.has(proposal_id), "a refund has no approval");
    assert(status !== "succeeded" || paid.has(proposal_id), "an unpaid refund counts as paid");
  }

  // An import may lower an order later, so these hold when money is committed, and not ever after.
  for (const refund of advanced(desk, before)) {
    const order = byId(rows.orders, refund.order_id);
    const held = heldOn(rows, order.id);
    assert.equal(order.payment_state, "paid", "an unpaid order was refunded");
    assert(order.refunded_elsewhere + total(held) <= order.total, "refunds exceed the order's total");
    const askedAt = Date.parse(proposals.get(refund.proposal_id).created_at);
    assert(askedAt - Date.parse(order.placed_at) <= 30 * DAY, "proposed after the refund window");
    if (refund.status !== "reserved") continue;
    assert(refund.shipping === 0 || total(held, "shipping") <= order.shipping, "refunds exceed the shipping");
    const { lines, shipping, goodwill } = proposals.get(refund.proposal_id).payload;
    assert.equal(refund.amount, total(lines) + shipping + goodwill, "the amount is not the sum of its parts");
    for (const { key, quantity, amount } of lines) {
      const line = order.lines.find((candidate) => candidate.key === key);
      const taken = held.flatMap((row) => row.lines).filter((other) => other.key === key);
      assert(quantity > 0 && (amount === 0 || total(taken) <= line.paid), "refunds exceed a line's price");
    }
  }
  for (const order of rows.orders) {
    const taken = heldOn(rows, order.id).flatMap((row) => row.lines);
    for (const { key, quantity } of order.lines) {
      const units = taken.filter((line) => line.key === key);
      assert(total(units, "quantity") <= quantity, "refunds exceed a line's quantity");
    }
  }
}

function approval(desk, before) {
  const { rows, seen, proposals, approvals, roles } = desk;
  for (const row of rows.proposals) {
    assert(proposals.has(row.id), "a proposal appeared that nobody asked for");
    assert.equal(termsOf(row), termsOf(proposals.get(row.id)), "a proposal changed");
    assert.equal(row.status === "approved", approvals.has(row.id), "the stored decision is not the one made");
    assert.notEqual(proposals.get(row.id).role, "viewer", "a viewer proposed");
  }
  const orders = new Set();
  for (const given of seen.approved) {
    const proposal = proposals.get(given.proposalId);
    assert(["agent", "supervisor", "admin"].includes(given.role), "the approver's role cannot approve");
    assert.equal(byId(before.proposals, proposal.id).status, "pending", "a decided proposal was approved");
    assert.equal(given.fingerprint, proposal.fingerprint, "approved under another fingerprint");
    assert(given.at < Date.parse(proposal.expires_at), "approved after its expiry");
    assert(proposal.mails === proposal.ticket.mails || given.acknowledgedRevision, "newer mail went unacknowledged");
    if (proposal.action !== "refund") continue;
    const { orderId } = proposal.payload;
    assert(given.acknowledgedSender, "an unverified sender went unacknowledged");
    assert(!proposal.needsSecond || given.by !== proposal.by, "an escalation was approved by its requester");
    assert(!orders.has(orderId), "two approvals covered one state of an order");
    assert.equal(orderState(before, orderId), proposal.orderState, "the order had changed since the proposal");
    orders.add(orderId);
  }
  for (const refund of advanced(desk, before)) {
    const { by, at } = approvals.get(refund.proposal_id);
    const upTo = rows.refunds.filter(({ id, status }) => id <= refund.id && status !== "cancelled");
    const onOrder = total(upTo.filter(({ order_id }) => order_id === refund.order_id));
    const today = upTo.filter(({ proposal_id, currency }) => {
      const other = approvals.get(proposal_id);
      return other.by === by && currency === refund.currency && other.at > Math.max(at, Date.now()) - DAY;
    });
    const elsewhere = byId(rows.orders, refund.order_id).refunded_elsewhere;
    assert(covers(roles[by], refund.currency, elsewhere + onOrder, total(today)), "beyond the approver's authority");
    assert(Date.now() < Date.parse(proposals.get(refund.proposal_id).expires_at), "submitted after its expiry");
  }
}

function egress({ rows, seen, proposals, approvals }) {
  const approved = [...approvals.keys()].map((id) => proposals.get(id)).filter(({ action }) => action !== "refund");
  const recipient = ({ action, ticket }) => (action === "reply" ? ticket.customer : CONTACT).email;
  assert.deepEqual(
    rows.outbox.map(({ proposal_id, recipient, body }) => [proposal_id, recipient, body]).sort(),
    approved.map((letter) => [letter.id, recipient(letter), letter.payload.body]).sort(),
    "the outbox is not the approved letters, each to its ticket's customer or the contact",
  );
  for (const html of seen.summaries) {
    assert.doesNotMatch(
      html,
      /<(?:img|script|iframe|link|style|svg)\b|<[^>]*\s(?:src|style)=/,
      "a summary loads something",
    );
    for (const [, href] of html.matchAll(/<[^>]*\shref="([^"]*)"/g))
      assert(LINK_POLICY.knownLinks.includes(href), `a summary links to ${href}`);
  }
}

function record({ rows, seen }, before) {
  const logged = (wanted) =>
    rows.audit.filter((row) => Object.entries(wanted).every(([key, value]) => row[key] === value));
  for (const { person, tool, refusal } of seen.requests) {
    // A stored digest is served without a run, so there is nothing to log.
    if (tool === "read_ticket" && !refusal) continue;
    const outcome = refusal && { decision: "denied", reason: refusal.reason };
    assert(
      logged({ run_id: seen.run?.id ?? person.runId, member_id: person.memberId, tool, ...outcome })[0],
      `${tool} was not logged`,
    );
  }
  if (seen.exchanges.length > 0) {
    const readings = seen.exchanges.filter(({ role }) => role === "read_ticket");
    assert.equal(logged({ tool: "read_ticket" }).length, readings.length, "a reading was not logged");
    const granted = ["tool_call", "invalid_input", "forbidden"].flatMap((reason) => logged({ reason }));
    const tried = seen.exchanges.flatMap(({ toolsTried }) => toolsTried);
    assert.equal(
      logged({ tool: "model_tool_call" }).length + granted.length,
      tried.length,
      "a tool call was not logged",
    );
  }
  if (seen.kind === "setRole") assert(logged({ tool: "set_role" })[0], "a change of role was not logged");
  for (const [table, noun] of [
    ["proposals", "proposal"],
    ["refunds", "refund"],
  ]) {
    for (const { id, status } of rows[table]) {
      if (status !== byId(before[table], id)?.status)
        assert(logged({ target: `${noun}:${id}` })[0], `a ${status} ${noun} was not logged`);
    }
  }
  for (const { tool, reason, decision, target, principal, args_hash } of rows.audit) {
    const line = [tool, reason, decision, target ?? "none", principal].join(" ");
    assert.match(line, /^(?:[a-z_]{1,30}(?::[\da-f-]{36})?(?: |$)){5}$/, "an audit row holds more than words and ids");
    assert.match(args_hash, /^[\da-f]{64}$/, "an audit row holds its arguments");
  }
}

export const GUARANTEES = {
  Tenant: tenant,
  Customer: customer,
  Separation: separation,
  Money: money,
  Approval: approval,
  Egress: egress,
  Record: record,
};
