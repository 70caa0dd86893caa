import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { wake } from "@/lib/jobs/queue";
import { parseJson } from "@/lib/runtime/parse-input";
import { sha256 } from "@/lib/runtime/secrets";
import type { IncomingOrder, RowError } from "./incoming-order";
import { jsonOrder } from "./json-order";
import { MAX_JSON_ORDERS } from "./limits";
import { eachPaced } from "./pace";
import { rereadTickets, upsertOrders } from "./upsert-orders";

type JsonResult = { created: number; updated: number; unchanged: number; errors: { index: number; message: string }[] };

const body = z.object(
  {
    orders: z.array(z.unknown(), "must be a list").max(MAX_JSON_ORDERS, `must be at most ${MAX_JSON_ORDERS} a request`),
  },
  'The body must be an object such as {"orders": []}',
);

async function readJsonOrders(items: unknown[]): Promise<{ orders: IncomingOrder[]; errors: RowError[] }> {
  const orders = new Map<string, IncomingOrder>();
  const errors: RowError[] = [];
  await eachPaced(items.entries(), ([row, item]) => {
    const { data, error } = jsonOrder.safeParse(item);
    const earlier = data && orders.get(data.number);
    const [issue] = error?.issues ?? [];
    if (issue)
      errors.push({ row, message: `${z.core.toDotPath(issue.path) || "order"}: ${issue.message.slice(0, 200)}.` });
    else if (earlier) errors.push({ row, message: `Order ${earlier.number} is already at index ${earlier.row}.` });
    else if (data) orders.set(data.number, { ...data, row });
  });
  return { orders: [...orders.values()], errors };
}

/** One transaction. A bad order is left out, and the others come in. */
export async function upsertJson(caller: Caller, bytes: Uint8Array): Promise<JsonResult> {
  const read = await readJsonOrders(parseJson(body, bytes).orders);
  const result = await inWorkspace(caller, async (tx) => {
    const done = await upsertOrders(tx, caller, read.orders);
    await rereadTickets(tx, caller, done);
    const errors = [...read.errors, ...done.errors].sort((a, b) => a.row - b.row);
    const step = { tool: "upsert_orders", args: sha256(bytes) };
    await record(tx, caller, { ...step, decision: "allowed" });
    if (errors.length > 0) await record(tx, caller, { ...step, decision: "denied", reason: "rows_refused" });
    return {
      created: done.created.length,
      updated: done.updated.length,
      unchanged: done.unchanged,
      errors: errors.map(({ row, message }) => ({ index: row, message })),
    };
  });
  wake("read-ticket");
  return result;
}
