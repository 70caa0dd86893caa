import "server-only";
import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Digest, digests, type Message, type Order, orders, type Ticket, type Workspace } from "@/db/schema";
import { type AttachedFile, loadFiles } from "@/lib/attachments/load-files";
import { ofCustomer } from "@/lib/orders/load-orders";
import { sha256 } from "@/lib/runtime/secrets";
import { loadThread, loadTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { findMentions, type Mentions } from "./order-mentions";

const RECENT_ORDERS = 10;

/** All that a run on a ticket may read. */
export type Sources = { ticket: Ticket; thread: Message[]; files: AttachedFile[]; orders: Order[]; mentions: Mentions };

export type LoadedSources = Sources & {
  workspace: Workspace;
  version: string;
  digest: Digest | undefined;
  digestIsCurrent: boolean;
};

function newestOrders(tx: Tx, ticket: Ticket, condition?: SQL): Promise<Order[]> {
  return tx
    .select()
    .from(orders)
    .where(and(ofCustomer(ticket), condition))
    .orderBy(desc(orders.placedAt), desc(orders.id))
    .limit(RECENT_ORDERS);
}

/** Adds any older orders of the customer's that are mentioned. */
export async function withMentioned(tx: Tx, ticket: Ticket, recent: Order[], mentions: Mentions): Promise<Order[]> {
  if (recent.length < RECENT_ORDERS) return recent;
  const named = await newestOrders(
    tx,
    ticket,
    inArray(sql`substring(${orders.number} from '(\\d+)\\D*$')`, mentions.any),
  );
  return [...recent, ...named.filter((order) => !recent.some(({ id }) => id === order.id))];
}

/** Refunds and prices are left out: they change what a request comes to, and not what the customer asked for. */
export function sourcesVersion({ ticket, orders, files }: Pick<Sources, "ticket" | "orders" | "files">): string {
  const lines = orders.map((order) => [order.id, order.lines.map(({ key, quantity }) => [key, quantity])]);
  // Files add nothing when there are none, so digests from before they were read stay current.
  const read = files.flatMap(({ readable, extract }) => (readable ? (extract?.outcome ?? "unread") : []));
  return sha256(JSON.stringify([ticket.revision, ticket.customerEmail, lines.sort(), ...read]));
}

export async function loadSources(tx: Tx, ticketId: string): Promise<LoadedSources> {
  const ticket = await loadTicket(tx, ticketId);
  const thread = await loadThread(tx, ticketId);
  const files = await loadFiles(tx, thread);
  const mentions = findMentions(ticket, thread, files);
  const customerOrders = await withMentioned(tx, ticket, await newestOrders(tx, ticket), mentions);
  const [digest] = await tx.select().from(digests).where(eq(digests.ticketId, ticket.id));
  const version = sourcesVersion({ ticket, orders: customerOrders, files });
  const workspace = await loadWorkspace(tx);
  return {
    ticket,
    thread,
    files,
    orders: customerOrders,
    mentions,
    workspace,
    version,
    digest,
    digestIsCurrent: digest?.sources === version,
  };
}
