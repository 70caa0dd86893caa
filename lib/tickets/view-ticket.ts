import "server-only";
import { inWorkspace, type Tx } from "@/db/client";
import type { Contact, ForwardPayload, Message, Proposal, Reading, ReplyPayload, Ticket } from "@/db/schema";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { isForward, isOpen, isRefund, isReply, loadProposals } from "@/lib/approvals/load-proposals";
import { loadRefundCards, type RefundCard } from "@/lib/approvals/refund-cards";
import { type LoadedSources, loadSources } from "@/lib/assistant/reader/load-sources";
import type { Caller, Person } from "@/lib/auth/actor";
import { loadContacts } from "@/lib/contacts/contacts";
import { type ArticleHead, loadHeads } from "@/lib/knowledge/load-articles";
import { allCurrent } from "@/lib/knowledge/sources";
import { type OrderWithBalance, withBalances } from "@/lib/orders/load-orders";
import { type Delivery, loadDeliveries } from "@/lib/outbox/load-deliveries";
import { draftReply } from "@/lib/replies/draft-reply";
import { situationOf } from "@/lib/replies/situation";
import { loadNotes, type Note } from "./notes";

export type OpenReply = Proposal<ReplyPayload> & {
  articles: ArticleHead[];
  /** An article behind it has been edited, restricted or deleted, so it cannot be sent. */
  withdrawn: boolean;
};

/** A ticket with its money and its proposals. Runs of the assistant start from this, so it holds no note. */
export type TicketState = Omit<LoadedSources, "orders"> & {
  orders: OrderWithBalance[];
  /** Newest first, as are the forwards. */
  cards: RefundCard[];
  reply: OpenReply | undefined;
  forwards: Proposal<ForwardPayload>[];
};

export type TicketView = TicketState & { draft: Untrusted; notes: Note[]; contacts: Contact[]; deliveries: Delivery[] };

async function withArticles(tx: Tx, reply: Proposal<ReplyPayload>): Promise<OpenReply> {
  const { sources = [] } = reply.payload;
  const articles = await loadHeads(
    tx,
    sources.map(({ articleId }) => articleId),
  );
  return { ...reply, articles, withdrawn: !allCurrent(sources, articles) };
}

export async function loadTicketState(tx: Tx, caller: Caller, ticketId: string): Promise<TicketState> {
  const sources = await loadSources(tx, ticketId);
  const proposals = await loadProposals(tx, ticketId);
  const reply = proposals.filter(isReply).find(isOpen);
  return {
    ...sources,
    orders: await withBalances(tx, sources.orders),
    cards: await loadRefundCards(tx, caller, sources.workspace.rules, proposals.filter(isRefund)),
    reply: reply && (await withArticles(tx, reply)),
    forwards: proposals.filter(isForward),
  };
}

/** Everything on a ticket's page. It calls no model. */
export function viewTicket(person: Person, ticketId: string): Promise<TicketView> {
  return inWorkspace(person, async (tx) => {
    const state = await loadTicketState(tx, person, ticketId);
    const draft = draftReply(situationOf(state));
    const deliveries = await loadDeliveries(tx, state.ticket.id);
    return {
      ...state,
      draft,
      deliveries,
      notes: await loadNotes(tx, state.ticket.id),
      contacts: await loadContacts(tx),
    };
  });
}

/** The ticket for the API. `reading` is null unless the digest is current. */
export async function getTicket(
  caller: Caller,
  ticketId: string,
): Promise<{ ticket: Ticket; thread: Message[]; reading: Reading | null }> {
  const { ticket, thread, digest, digestIsCurrent } = await inWorkspace(caller, (tx) => loadSources(tx, ticketId));
  return { ticket, thread, reading: (digestIsCurrent && digest?.reading) || null };
}
