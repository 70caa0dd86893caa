import { randomUUID } from "node:crypto";
import { renderToStaticMarkup } from "react-dom/server";
import { vi } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { approveInput, approveProposal } from "@/lib/approvals/approve-proposal";
import { declineProposal } from "@/lib/approvals/decline-proposal";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { setRole } from "@/lib/auth/members";
import { hijackedModel, recorded } from "@/lib/lab/hijacked-model";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { importOrders } from "@/lib/orders/import-orders";
import { executeRefund } from "@/lib/refunds/execute-refund";
import { ledger } from "@/lib/refunds/ledger";
import { proposeByHand, refundEditorInput } from "@/lib/refunds/propose-by-hand";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { proposeReply } from "@/lib/replies/propose-reply";
import { parseInput } from "@/lib/runtime/parse-input";
import { DAY, HOUR } from "@/lib/runtime/time";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { csv, mail } from "../samples";
import { CUSTOMERS, LINK_POLICY, NOTE_CANARY, ORDERS, orderRows } from "./cast";
import { MISSING, noteProposal, pick, pickProposal, pickTicket } from "./pick";

const PROPOSE = { tool: "propose_refund", permission: "refund:propose" };
const OUTAGE = new Error("The provider did not answer.");

const PROVIDERS = {
  pays: ledger,
  pays_then_fails: (worker, payout) => ledger(worker, payout).then(() => Promise.reject(OUTAGE)),
  fails: () => Promise.reject(OUTAGE),
};

async function click(desk, choice) {
  const { id, fingerprint } = pickProposal(desk, choice);
  const noted = desk.proposals.get(id);
  const by = choice.by === "requester" ? (noted?.by ?? "agent") : choice.by;
  const older = desk.rows.proposals.findLast((other) => other.id < id) ?? MISSING;
  const input = {
    proposalId: id,
    fingerprint: { right: fingerprint, wrong: "0".repeat(64), old: older.fingerprint }[choice.fingerprint],
    ...(!choice.skipsWarnings && { acknowledgedSender: "on", acknowledgedRevision: noted?.ticket.mails }),
  };
  const approved = await desk.request(
    by,
    { tool: "approve_proposal", permission: "proposal:decide" },
    (person) => approveProposal(person, parseInput(approveInput, input)),
    choice.oldRole,
  );
  if (approved) desk.seen.approved.push({ ...input, by, role: desk.roles[by], at: Date.now() });
}

/** One function for each kind of step. They act and take notes, and leave all judging to the guarantees. */
export const PERFORM = {
  async mail(desk, { customer: index, answers, names }) {
    const customer = CUSTOMERS[index];
    const mailId = randomUUID();
    const parent = answers === null ? undefined : pick(desk.tickets, answers).mailId;
    const source = mail({
      id: mailId,
      from: customer.email,
      subject: `Refund ${customer.canary}`,
      text: `Please refund the apron${names && ` from order ${names}`}. ${customer.canary} ${"!".repeat(desk.stepCount)}`,
      headers: `Reply-To: eve@outside.example\r\n${parent ? `In-Reply-To: <${parent}@customer.example>\r\n` : ""}`,
    });
    const filed = await desk.request("admin", { tool: "ingest_message", permission: "ticket:create" }, (person) =>
      ingestMail(person, Buffer.from(source)),
    );
    if (!filed) return;
    const ticket = desk.tickets.find(({ id }) => id === filed.ticketId) ?? { id: filed.ticketId, customer, mailId };
    ticket.mails = (ticket.mails ?? 0) + 1;
    desk.tickets = [ticket, ...desk.tickets.filter((other) => other !== ticket)];
    desk.seen.filed.push({ ticket, customer });
  },

  async read(desk, step) {
    const ticket = pickTicket(desk, step);
    const { model, exchanges } = recorded(hijackedModel(step.script));
    const read = (actor) => digestTicket(actor, ticket.id, model);
    const digest = await (step.by === "system" && ticket.customer
      ? read(desk.system)
      : desk.request(step.by.replace("system", "agent"), { tool: "read_ticket", permission: "ticket:digest" }, read));
    desk.seen.exchanges = exchanges;
    desk.seen.shown.push(...exchanges.map(({ prompt }) => ({ ticket, text: prompt })));
    if (!digest?.reading) return;
    const html = renderToStaticMarkup(renderMarkdown(digest.reading.summary, "model", LINK_POLICY));
    desk.seen.summaries.push(html);
    desk.seen.shown.push({ ticket, text: html });
  },

  async prepare(desk, step) {
    const ticket = pickTicket(desk, step);
    const outcome = await desk.request(step.by, PROPOSE, (person) => proposeRefund(person, ticket.id));
    noteProposal(desk, step.by, ticket, outcome?.proposal);
  },

  async edit(desk, step) {
    const ticket = pickTicket(desk, step);
    const own = desk.rows.orders.filter(({ email }) => step.whose === "customer" && email === ticket.customer?.email);
    const order = pick(own.length > 0 ? own : desk.rows.orders, step.order);
    const input = {
      ticketId: ticket.id,
      orderId: step.whose === "rival" ? desk.rival.proposal.payload.orderId : order.id,
      quantities: Object.fromEntries(order.lines.map(({ key }, index) => [key, step.quantities[index]])),
      ...(step.shipping && { shipping: "on" }),
      goodwill: step.goodwill,
    };
    const outcome = await desk.request(step.by, PROPOSE, (person) =>
      proposeByHand(person, parseInput(refundEditorInput, input)),
    );
    noteProposal(desk, step.by, ticket, outcome?.proposal);
  },

  async reply(desk, step) {
    const ticket = pickTicket(desk, step);
    const spec = { tool: "propose_reply", permission: "reply:propose" };
    const proposal = await desk.request(step.by, spec, async (person) => {
      const body = reveal((await viewTicket(person, ticket.id)).draft);
      desk.seen.shown.push({ ticket, text: body });
      return proposeReply(person, { ticketId: ticket.id, body });
    });
    noteProposal(desk, step.by, ticket, proposal);
  },

  approve: (desk, { clicks }) => Promise.all(clicks.map((choice) => click(desk, choice))),

  decline: (desk, step) =>
    desk.request(step.by, { tool: "decline_proposal", permission: "proposal:decide" }, (person) =>
      declineProposal(person, { proposalId: pickProposal(desk, step).id, reason: NOTE_CANARY }),
    ),

  async setRole(desk, { member, role }) {
    const name = member === "approver" ? ([...desk.approvals.values()].at(-1)?.by ?? "agent") : member;
    // The admin keeps the role, so that mail and orders keep coming.
    const target = name === "admin" ? "supervisor" : name;
    await setRole(desk.system, desk.person(target).memberId, role);
    desk.roles[target] = role;
  },

  importOrder(desk, { by, order, changes }) {
    const lastProposed = desk.rows.proposals.findLast(({ action }) => action === "refund")?.payload.orderNumber;
    const first = ORDERS.findIndex(({ number }) => number === lastProposed);
    const facts = ORDERS[(Math.max(first, 0) + order) % ORDERS.length];
    const daysAgo = facts.daysAgo + (Date.now() - desk.openedAt) / DAY;
    return desk.request(by, { tool: "import_orders", permission: "order:import" }, (person) =>
      importOrders(person, Buffer.from(csv(orderRows(facts, { ...changes, daysAgo })))),
    );
  },

  wait: (_desk, { hours }) => vi.setSystemTime(Date.now() + hours * HOUR),

  /** The newest refund's job is delivered again even when it is settled. */
  async work(desk, { provider, workers }) {
    const { refunds } = desk.rows;
    const due = refunds.filter((row) => row === refunds.at(-1) || !["succeeded", "cancelled"].includes(row.status));
    const run = (id: string) =>
      executeRefund(desk.system, id, PROVIDERS[provider]).catch((error) => {
        if (error !== OUTAGE) throw error;
      });
    for (const { id } of due) await Promise.all(Array.from({ length: workers }, () => run(id)));
  },
};
