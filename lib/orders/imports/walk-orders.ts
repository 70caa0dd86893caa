import "server-only";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { insertAll } from "@/db/insert-all";
import { lookUp } from "@/db/look-up";
import { type Import, importClaims, importErrors } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { wake } from "@/lib/jobs/queue";
import type { IncomingOrder } from "@/lib/orders/incoming-order";
import { paymentsOf, planUpsert, type Upserted } from "@/lib/orders/plan-upsert";
import { rereadTickets, upsertOrders } from "@/lib/orders/upsert-orders";
import { step } from "./hold-import";
import { errorsKept } from "./sandbox-limits";
import { dropStaged, readStaged } from "./staged-rows";

const BATCH_ROWS = 500;

/** What the batch would do, given the payments that the preview's earlier batches gave out. */
async function preview(tx: Tx, importId: string, batch: IncomingOrder[]): Promise<Upserted> {
  const where = eq(importClaims.importId, importId);
  const claimed = await lookUp(tx, importClaims, { column: importClaims.payment, values: paymentsOf(batch), where });
  const plan = await planUpsert(tx, batch, { lock: false, claimed });
  const claims = [...plan.claims].map(([payment, orderNumber]) => ({ importId, payment, orderNumber }));
  await insertAll(tx, importClaims, claims);
  return plan;
}

async function takeBatch(tx: Tx, caller: Caller, current: Import): Promise<Partial<Import>> {
  const { id, style, position: from } = current;
  const writing = current.state === "importing";
  const { orders, until, ...read } = await readStaged(tx, current, { from, until: from + BATCH_ROWS });
  const done = writing ? await upsertOrders(tx, caller, orders, read.refunds) : await preview(tx, id, orders);
  const errors = [...read.errors, ...done.errors].map((error) => ({ ...error, importId: id }));
  const room = errors.length > 0 ? Math.max(0, (await errorsKept(tx)) - current.refused) : 0;
  await insertAll(tx, importErrors, errors.sort((a, b) => a.row - b.row).slice(0, room));

  const refused = current.refused + errors.length;
  const finished = until >= current.lastRow;
  if (writing) {
    await rereadTickets(tx, caller, done);
    await dropStaged(tx, id, { from, until });
    if (finished && refused > 0) {
      await record(tx, caller, {
        tool: "import_orders",
        target: `import:${id}`,
        decision: "denied",
        reason: "rows_refused",
      });
    }
  }
  const unreconciled = writing ? 0 : orders.filter((order) => order.unreconciled).length;
  return {
    ...(style && unreconciled > 0 && { style: { ...style, unreconciled: style.unreconciled + unreconciled } }),
    ...(finished && { state: writing ? "done" : "ready" }),
    position: until,
    created: current.created + done.created.length,
    updated: current.updated + done.updated.length,
    unchanged: current.unchanged + done.unchanged,
    refused,
    questions: [...new Set([...current.questions, ...read.questions])],
  };
}

/** Goes through the staged orders from where the import stands. The preview and the import differ only in writing. */
export async function walkOrders(caller: Caller, start: Import): Promise<Import> {
  let current = start;
  while (current.state === start.state) {
    current = await step(caller, start.id, (tx, held) => takeBatch(tx, caller, held));
    await letOthersRun();
  }
  wake("read-ticket");
  return current;
}
