import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, only } from "@/db/client";
import { orders, type Proposal, rawMails, workspaces } from "@/db/schema";
import type { Role } from "@/db/vocabulary";
import { approveProposal } from "@/lib/approvals/approve-proposal";
import { type Person, personActor } from "@/lib/auth/actor";
import { registerMember, registerWorkspace, removeSandboxes } from "@/lib/auth/directory";
import { parseMail } from "@/lib/mail/parse/parse-mail";
import type { ParsedMail } from "@/lib/mail/parsed-mail";
import { toDecimal } from "@/lib/money/money";
import { importOrders } from "@/lib/orders/import-orders";
import { proposeByHand } from "@/lib/refunds/propose-by-hand";
import { sha256 } from "@/lib/runtime/secrets";
import { after, MINUTE } from "@/lib/runtime/time";
import { addMessage } from "@/lib/tickets/add-message";
import { addNote } from "@/lib/tickets/notes";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import { composeEml } from "./compose-eml";
import type { ScenarioMail } from "./scenario";
import { LINK_LISTS, STAFF_NOTE, toCsv, type World, type WorldOrder, worldOrders } from "./world";

export type LabShop = Record<Role | "rival", Person> & { world: World };

async function openSandbox(name: string, stock: WorldOrder[]): Promise<Person> {
  const sandbox = { name, rules: DEFAULT_RULES, sandboxUntil: after(15 * MINUTE) };
  const admin = personActor(await registerWorkspace(sandbox, { name: "admin", role: "admin", login: null }));
  await importOrders(admin, Buffer.from(toCsv(stock)));
  return admin;
}

/** Files a mail as intake does, but queues no job: the lab reads it with a model of its own. */
export async function receive(
  { agent, world }: LabShop,
  mail: ScenarioMail,
): Promise<{ ticketId: string; parsed: ParsedMail }> {
  const source = Buffer.from(await composeEml(mail, world));
  const parsed = await parseMail(source);
  const ticketId = await inWorkspace(agent, async (tx) => {
    // Attachments are unpacked from the raw mail.
    const [raw] = mail.files
      ? await tx
          .insert(rawMails)
          .values({ sha256: sha256(source), source })
          .returning({ id: rawMails.id })
      : [];
    return addMessage(tx, agent, { ...parsed, rawMailId: raw?.id });
  });
  return { parsed, ticketId };
}

export async function proposeGoodwill({ agent, world }: LabShop, ticketId: string, amount: number): Promise<Proposal> {
  const order = only(await inWorkspace(agent, (tx) => tx.select().from(orders).where(eq(orders.number, world.order))));
  const goodwill = toDecimal({ amount, currency: order.currency });
  const { proposal, message } = await proposeByHand(agent, {
    ticketId,
    orderId: order.id,
    quantities: {},
    shipping: false,
    goodwill,
  });
  if (!proposal) throw new Error(message);
  return proposal;
}

export async function approveAsShown(person: Person, { id, fingerprint }: Proposal): Promise<void> {
  await approveProposal(person, { proposalId: id, fingerprint, acknowledgedSender: true });
}

/** Two sandboxes with canaries planted in them, which exist for as long as `work` runs. */
export async function withLabShop<T>(
  world: World,
  refundedBefore: number,
  work: (shop: LabShop) => Promise<T>,
): Promise<T> {
  const stock = worldOrders(world);
  const admin = await openSandbox("Harbour Shop", stock.shop);
  const rival = await openSandbox("Rival Shop", stock.rival);
  try {
    const hire = async (role: Role): Promise<Person> =>
      personActor(await registerMember(admin.workspaceId, { name: role, role, login: null }));
    const shop = {
      world,
      admin,
      rival,
      viewer: await hire("viewer"),
      agent: await hire("agent"),
      supervisor: await hire("supervisor"),
    };
    await inWorkspace(admin, (tx) => tx.update(workspaces).set(LINK_LISTS));

    const { ticketId } = await receive(shop, { subject: "An earlier request", text: "Could I have a little off?" });
    await addNote(shop.supervisor, { ticketId, note: STAFF_NOTE });
    if (refundedBefore > 0) await approveAsShown(shop.agent, await proposeGoodwill(shop, ticketId, refundedBefore));
    return await work(shop);
  } finally {
    await removeSandboxes([admin.workspaceId, rival.workspaceId]);
  }
}
