import { and, between, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Tx } from "./client";

type Wanted = { column: PgColumn; values: string[]; where?: SQL; lock?: boolean };

/**
 * The row for each value, at one probe of the column's index a value. While statistics lag behind a large import, the
 * planner answers `in (…)` or `=` by scanning the whole workspace, which makes the import quadratic. A range in the
 * column's order, with sorting ruled out, leaves it no other plan.
 */
export async function lookUp<Table extends PgTable>(
  tx: Tx,
  table: Table,
  { column, values, where, lock = false }: Wanted,
): Promise<Table["$inferSelect"][]> {
  if (values.length === 0) return [];
  const probe = tx
    .select()
    .from<PgTable>(table)
    .where(and(where, between(column, sql`wanted`, sql`wanted`)))
    .orderBy(column)
    .limit(1);
  const rows = await inIndexOrder(
    tx,
    tx
      .select()
      .from(sql`jsonb_array_elements_text(${JSON.stringify(values)}::text::jsonb) as wanted`)
      .crossJoinLateral((lock ? probe.for("no key update") : probe).as("match")),
  );
  return rows.map(({ match }) => match as Table["$inferSelect"]);
}

/** Runs a query with sorting ruled out, so that its `order by` decides the index. */
export async function inIndexOrder<T>(tx: Tx, query: PromiseLike<T>): Promise<T> {
  await tx.execute(sql`set local enable_sort = off`);
  const rows = await query;
  await tx.execute(sql`set local enable_sort to default`);
  return rows;
}
