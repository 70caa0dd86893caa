import "server-only";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, eq, inArray } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { sha256 } from "@/lib/runtime/secrets";
import { readOrdersCsv } from "./csv/read-orders-csv";
import type { IncomingOrder, RowError } from "./incoming-order";
import { upsertOrders } from "./upsert-orders";

export type ImportResult = { created: number; updated: number; unchanged: number; errors: RowError[] };

const BATCH = 250;

/** Mail often arrives before its order does. Those tickets are read again, now with the order in view. */
async function rereadTickets(tx: Tx, caller: Caller, changed: IncomingOrder[]): Promise<void> {
  const emails = changed.flatMap(({ email }) => email ?? []);
  const open = await tx
    .select({ id: tickets.id })
    .from(tickets)
    .where(and(inArray(tickets.customerEmail, emails), eq(tickets.status, "open")));
  await enqueue(
    tx,
    caller,
    "read-ticket",
    open.map(({ id }) => id),
  );
}

/** Each batch commits by itself. Importing is idempotent, so after an interruption the same file finishes the job. */
export async function importOrders(caller: Caller, csv: Uint8Array): Promise<ImportResult> {
  const { orders, errors } = await readOrdersCsv(csv);
  const result: ImportResult = { created: 0, updated: 0, unchanged: 0, errors };
  const step = { tool: "import_orders", args: sha256(csv) };
  await inWorkspace(caller, (tx) => record(tx, caller, { ...step, decision: "allowed" }));

  for (let start = 0; start < orders.length; start += BATCH) {
    const done = await inWorkspace(caller, async (tx) => {
      const upserted = await upsertOrders(tx, caller, orders.slice(start, start + BATCH));
      await rereadTickets(tx, caller, [...upserted.created, ...upserted.updated]);
      return upserted;
    });
    result.created += done.created.length;
    result.updated += done.updated.length;
    result.unchanged += done.unchanged;
    result.errors.push(...done.errors);
    await letOthersRun();
  }

  if (result.errors.length > 0) {
    await inWorkspace(caller, (tx) => record(tx, caller, { ...step, decision: "denied", reason: "rows_refused" }));
  }
  result.errors.sort((a, b) => a.row - b.row);
  wake("read-ticket");
  return result;
}
