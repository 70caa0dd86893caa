import "server-only";
import { and, desc, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { digests, proposals, type Reading, type Ticket, tickets } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { type Page, toPage } from "@/lib/runtime/paging";
import type { Filters } from "./filters";
import { findTickets } from "./find-tickets";

export { ticketsInput } from "./filters";

export type TicketRow = Ticket & {
  reading: Reading | null;
  readFailure: string | null;
  readRevision: number | null;
  /** When the ticket's pending refund proposal expires. */
  proposalExpiry: Date | null;
};

export async function loadTicketRows(tx: Tx, caller: Caller, filters: Filters): Promise<Page<TicketRow>> {
  const assignee = filters.assignee === "me" ? caller.memberId : filters.assignee;
  const ids = await findTickets(tx, { ...filters, assignee }, filters.limit + 1);
  const rows = await tx
    .select({
      ...getTableColumns(tickets),
      reading: digests.reading,
      readFailure: digests.failure,
      readRevision: digests.revision,
      proposalExpiry: proposals.expiresAt,
    })
    .from(tickets)
    .leftJoin(digests, eq(digests.ticketId, tickets.id))
    .leftJoin(
      proposals,
      and(eq(proposals.ticketId, tickets.id), sql`${proposals.action} = 'refund' and ${proposals.status} = 'pending'`),
    )
    .where(inArray(tickets.id, ids))
    .orderBy(desc(tickets.lastMessageAt), desc(tickets.id));
  return toPage(rows, filters.limit, (ticket) => `${ticket.lastMessageAt.toISOString()}_${ticket.id}`);
}

export function listTickets(caller: Caller, filters: Filters): Promise<Page<TicketRow>> {
  return inWorkspace(caller, (tx) => loadTicketRows(tx, caller, filters));
}
