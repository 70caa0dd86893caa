import { inWorkspace } from "@/db/client";
import { auditEvents, ledgerEntries, orders, outbox, type Proposal, type Rules, refunds } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { approveProposal } from "@/lib/approvals/approve-proposal";
import { type Person, personActor, systemActor } from "@/lib/auth/actor";
import { registerMember, registerWorkspace } from "@/lib/auth/directory";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { importOrders } from "@/lib/orders/import-orders";
import { executeRefund } from "@/lib/refunds/execute-refund";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { after, DAY } from "@/lib/runtime/time";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import "./database";
import { csv, mail, order } from "./samples";

export function approve(person: Person, { id, fingerprint }: Pick<Proposal, "id" | "fingerprint">, more = {}) {
  return approveProposal(person, { proposalId: id, fingerprint, acknowledgedSender: true, ...more });
}

/** A workspace of its own, with one member in each role and the sample order. No worker runs until `runJobs`. */
export async function newShop({ sandbox = false, ...rules }: Partial<Rules> & { sandbox?: boolean } = {}) {
  const workspace = {
    name: "Harbour Shop",
    rules: { ...DEFAULT_RULES, ...rules },
    sandboxUntil: sandbox ? after(DAY) : null,
  };
  const admin = personActor(await registerWorkspace(workspace, { name: "admin", role: "admin", login: null }));
  const hire = async (role: Role) =>
    personActor(await registerMember(admin.workspaceId, { name: role, role, login: null }));
  const [viewer, agent, supervisor] = [await hire("viewer"), await hire("agent"), await hire("supervisor")];
  const system = systemActor(admin.workspaceId);

  const load = (...rows: string[]) => importOrders(admin, Buffer.from(csv(...rows)));
  const receive = async (fields: Parameters<typeof mail>[0]) =>
    (await ingestMail(agent, Buffer.from(mail(fields)))).ticketId;

  async function propose(text: string, by = agent) {
    const { proposal, message } = await proposeRefund(by, await receive({ text }));
    if (!proposal) throw new Error(message);
    return proposal;
  }

  const rows = () =>
    inWorkspace(system, async (tx) => ({
      orders: await tx.select().from(orders).orderBy(orders.id),
      refunds: await tx.select().from(refunds).orderBy(refunds.id),
      ledger: await tx.select().from(ledgerEntries).orderBy(ledgerEntries.id),
      outbox: await tx.select().from(outbox),
      audit: await tx.select().from(auditEvents).orderBy(auditEvents.id),
    }));

  /** Runs every refund's job, and returns what the ledger has paid. */
  async function runJobs() {
    for (const { id } of (await rows()).refunds) await executeRefund(system, id);
    return (await rows()).ledger.map(({ amount }) => amount);
  }

  await load(order());
  return { admin, viewer, agent, supervisor, system, hire, load, receive, propose, rows, runJobs };
}

export const APRON = "Please refund the apron from order #1001.";
export const GRINDER = "Please refund the espresso grinder from order #1001.";
export const ONE_MUG = "Please refund one mug from order #1001.";
