import "server-only";
import { and, eq, gt, lte } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { insertAll } from "@/db/insert-all";
import { lookUp } from "@/db/look-up";
import { type Import, importRows } from "@/db/schema";
import { labelsAt } from "@/lib/orders/csv/file-style";
import { type ReadOrders, readOrders } from "@/lib/orders/csv/read-orders";
import type { KeyedRow } from "@/lib/orders/csv/read-rows";
import { MAX_ORDER_ROWS } from "@/lib/orders/limits";
import { eachPaced, slices } from "@/lib/orders/pace";

const ROWS_A_STATEMENT = 1000;

/** The row at which each of these orders starts, for those that started earlier in the file. */
async function findStarts(tx: Tx, id: string, keys: string[]): Promise<Map<string | null, number>> {
  const found = await lookUp(tx, importRows, {
    column: importRows.orderKey,
    values: keys,
    where: eq(importRows.importId, id),
  });
  return new Map(found.map(({ orderKey, firstRow }) => [orderKey, firstRow]));
}

export async function stageRows(tx: Tx, id: string, all: KeyedRow[]): Promise<void> {
  await eachPaced(slices(all, ROWS_A_STATEMENT), async (rows) => {
    const starts = await findStarts(tx, id, [...new Set(rows.map(({ key }) => key))]);
    const records = rows.map(({ key, number, cells, continues, overflows }) => {
      const firstRow = starts.get(key) ?? number;
      starts.set(key, firstRow);
      return {
        importId: id,
        firstRow,
        number,
        orderKey: firstRow === number ? key : null,
        cells,
        continues,
        overflows,
      };
    });
    await insertAll(tx, importRows, records);
  });
}

/** Reads the whole orders that start in the rows after `from`, up to `until`. */
export async function readStaged(
  tx: Tx,
  { id, style, mapping }: Import,
  { from, until }: { from: number; until: number },
): Promise<ReadOrders & { until: number }> {
  if (!style) throw new Error("An import's rows were asked for before its file was read.");
  const { firstRow, number, cells, continues, overflows } = importRows;
  const limit = 2 * MAX_ORDER_ROWS;
  let rows = await tx
    .select({ firstRow, number, cells, continues, overflows })
    .from(importRows)
    .where(and(eq(importRows.importId, id), gt(firstRow, from), lte(firstRow, until)))
    .orderBy(firstRow, number)
    .limit(limit);

  // The limit may have cut the last order short. It waits for the next batch, unless it is too long in any case.
  const last = rows[limit - 1]?.firstRow;
  const tooLong = rows[0]?.firstRow === last;
  if (last !== undefined && !tooLong) rows = rows.filter((row) => row.firstRow !== last);
  const keyed = rows.map((row) =>
    Object.assign(row, { key: String(row.firstRow), labels: labelsAt(style, row.number) }),
  );
  return { ...(await readOrders(keyed, style, mapping)), until: last === undefined ? until : last - (tooLong ? 0 : 1) };
}

export async function dropStaged(tx: Tx, id: string, range?: { from: number; until: number }): Promise<void> {
  const { importId, firstRow } = importRows;
  await tx
    .delete(importRows)
    .where(and(eq(importId, id), range && and(gt(firstRow, range.from), lte(firstRow, range.until))));
}
