import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Tx } from "./client";

/**
 * Inserts rows that are ready for `JSON.stringify`, and all have the first one's fields. They travel as one parameter:
 * binding each value by itself holds the thread several times as long.
 */
export async function insertAll<Table extends PgTable>(
  tx: Tx,
  table: Table,
  rows: { [Field in keyof Table["$inferInsert"]]: unknown }[],
  onConflict: SQL = sql``,
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns = Object.entries(getTableColumns<PgTable>(table)).filter(([field]) => field in first);
  const names = columns.map(([field]) => sql.identifier(toSnakeCase(field)));
  const fields = columns.map(([field, column]) => sql`${sql.identifier(field)} ${sql.raw(column.getSQLType())}`);
  await tx.execute(sql`
    insert into ${table} (${sql.join(names, sql`, `)})
    select * from jsonb_to_recordset(${JSON.stringify(rows)}::text::jsonb) as given (${sql.join(fields, sql`, `)})
    ${onConflict}`);
}
