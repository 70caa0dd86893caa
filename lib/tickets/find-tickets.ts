import "server-only";
import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "@/db/client";
import { ticketTerms } from "@/db/schema";
import { among, type Filters, newest } from "./filters";
import { stayingId } from "./load-ticket";
import { queryTerms } from "./terms";

/** A term with fewer entries than this is rare enough to look at each of its tickets. */
const RARE = 1000;
/** How many of the newest tickets are tried for a query of common terms. */
const RECENT = 2000;
const MAX_INTERSECTED = 4;

type Range = { first: string; last: string };

const rangeOf = (term: string): Range => ({ first: term, last: `${term}\u{10FFFF}` });
const asRows = (ranges: Range[]): SQL =>
  sql`jsonb_to_recordset(${JSON.stringify(ranges)}::jsonb) as range(first text, last text)`;
const IN_RANGE = sql`term >= range.first and term < range.last`;

const ticketsWith = ({ first, last }: Range): SQL =>
  sql`select distinct ticket_id from ${ticketTerms} where term >= ${first} and term < ${last}`;

async function rareRange(tx: Tx, ranges: Range[]): Promise<Range | undefined> {
  const entries = sql`(select count(*) from (select from ${ticketTerms} where ${IN_RANGE} order by term limit ${RARE}) as capped)`;
  const [rarest] = await tx
    .select({ term: sql<string>`first`, entries: entries.mapWith(Number) })
    .from(asRows(ranges))
    .orderBy(sql`2`)
    .limit(1);
  return rarest && rarest.entries < RARE ? rangeOf(rarest.term) : undefined;
}

/** The ids of up to `rows` tickets that pass the filters and hold every term of the query, newest first. */
export async function findTickets(tx: Tx, filters: Filters, rows: number): Promise<string[]> {
  async function take(candidates: SQL, where?: SQL): Promise<string[]> {
    const found = await tx
      .select({ id: sql<string>`id` })
      .from(sql`(${candidates}) as candidate`)
      .where(where)
      .orderBy(sql`time desc, id desc`)
      .limit(rows);
    return found.map(({ id }) => id);
  }
  if (!filters.q) return take(newest(filters, rows));
  if (z.uuid().safeParse(filters.q).success) {
    const named = await take(among(sql`select ${stayingId(filters.q)}`, filters));
    if (named.length > 0) return named;
  }

  const terms = queryTerms(filters.q).sort((a, b) => b.length - a.length);
  if (terms.length === 0) return [];
  const ranges = terms.map(rangeOf);
  const hasEveryTerm = sql`not exists (
    select from ${asRows(ranges)} where not exists (
      select from ${ticketTerms} where ticket_id = candidate.id and ${IN_RANGE} offset 0) offset 0)`;

  // The planner cannot tell a rare prefix from a common one, so the way in is chosen here.
  // Its guesses also run high enough to have the query compiled, which takes longer than running it.
  await tx.execute(sql`set local jit = off`);
  const rare = await rareRange(tx, ranges);
  if (rare) return take(among(ticketsWith(rare), filters), hasEveryTerm);
  const recent = await take(newest(filters, RECENT), hasEveryTerm);
  if (recent.length === rows) return recent;
  const shared = sql.join(ranges.slice(0, MAX_INTERSECTED).map(ticketsWith), sql` intersect `);
  return take(among(shared, filters), hasEveryTerm);
}
