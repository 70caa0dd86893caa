import "server-only";
import { and, desc, eq, getTableColumns, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { digests, proposals, type Reading, type Ticket, tickets } from "@/db/schema";
import { TICKET_STATUSES } from "@/db/vocabulary";
import type { Caller } from "@/lib/auth/actor";
import { BAD_CURSOR, type Page, pageInput, toPage } from "@/lib/runtime/paging";
import { matchesQuery } from "./search-terms";

const cursor = z
  .string()
  .transform((text) => text.split("_"))
  .pipe(z.tuple([z.iso.datetime(BAD_CURSOR).startsWith("2", BAD_CURSOR), z.uuid(BAD_CURSOR)], BAD_CURSOR));

export const ticketsInput = pageInput(cursor).extend({
  q: z.string().trim().max(200, "is longer than 200 characters").default(""),
  /** `all` is every conversation, which leaves out automatic mail. */
  status: z.enum([...TICKET_STATUSES, "all"]).default("all"),
});

export type TicketRow = Ticket & {
  reading: Reading | null;
  readFailure: string | null;
  readRevision: number | null;
  /** When the ticket's pending refund proposal expires. */
  proposalExpiry: Date | null;
};

export async function listTickets(
  caller: Caller,
  { q, status, limit, cursor }: z.infer<typeof ticketsInput>,
): Promise<Page<TicketRow>> {
  const rows = await inWorkspace(caller, (tx) =>
    tx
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
        and(
          eq(proposals.ticketId, tickets.id),
          sql`${proposals.action} = 'refund' and ${proposals.status} = 'pending'`,
        ),
      )
      .where(
        and(
          status === "all" ? ne(tickets.status, "automatic") : eq(tickets.status, status),
          q ? matchesQuery(tx, q) : undefined,
          cursor && sql`(${tickets.lastMessageAt}, ${tickets.id}) < (${cursor[0]}::timestamptz, ${cursor[1]}::uuid)`,
        ),
      )
      .orderBy(desc(tickets.lastMessageAt), desc(tickets.id))
      .limit(limit + 1),
  );
  return toPage(rows, limit, (ticket) => `${ticket.lastMessageAt.toISOString()}_${ticket.id}`);
}
