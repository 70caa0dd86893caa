import "server-only";
import { eq, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { tickets } from "@/db/schema";
import { found } from "@/lib/runtime/refusal";
import { stayingId, withMerged } from "@/lib/tickets/load-ticket";
import type { PageState } from "./page-state";

/**
 * `xmin` is the transaction that last wrote a row, so no writer has to announce a change, and one that commits late
 * is still seen. Rows are found by the ticket, a few index probes in all.
 */
export async function ticketPageState(tx: Tx, ticketId: string): Promise<PageState> {
  const version = sql<string>`(
    with own as (select id, xmin as written from proposals where ticket_id = any(${withMerged(ticketId)}))
    select md5(string_agg(written::text, ' ' order by written::text)) from (
      select tickets.xmin as written
      union all select xmin from digests where ticket_id = tickets.id
      union all select xmin from messages where ticket_id = tickets.id
      union all select xmin from notes where ticket_id = tickets.id
      union all select written from own
      union all select (select xmin from refunds where proposal_id = own.id) from own
      union all select (select xmin from outbox where proposal_id = own.id) from own
    ) as versions)`;
  const pending = sql<
    string[]
  >`to_jsonb(array(select id from proposals where ticket_id = tickets.id and status = 'pending'))`;
  const [row] = await tx
    .select({ id: tickets.id, version, pending })
    .from(tickets)
    .where(eq(tickets.id, stayingId(ticketId)));
  const state = found(row, "ticket");
  return { version: state.version, targets: [state.id, ...state.pending] };
}
