import "server-only";
import { and, desc, eq, gt } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type Import, importErrors, imports } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import type { Layout } from "@/lib/orders/csv/find-layout";
import type { IncomingOrder, RowError } from "@/lib/orders/incoming-order";
import { planUpsert } from "@/lib/orders/plan-upsert";
import { type Page, toPage } from "@/lib/runtime/paging";
import { found, Refusal } from "@/lib/runtime/refusal";
import { layoutOf } from "./choose-reading";
import { readStaged } from "./staged-rows";

const RECENT = 20;
const FIRST = { rows: 200, orders: 10 };

export type PreviewedOrder = IncomingOrder & { outcome: "create" | "update" | "keep" | "refuse" };

export function listImports(caller: Caller): Promise<Import[]> {
  return inWorkspace(caller, (tx) => tx.select().from(imports).orderBy(desc(imports.createdAt)).limit(RECENT));
}

export function loadImport(caller: Caller, id: string): Promise<Import> {
  return inWorkspace(caller, async (tx) =>
    found((await tx.select().from(imports).where(eq(imports.id, id)))[0], "import"),
  );
}

export function listErrors(
  caller: Caller,
  id: string,
  { after, limit }: { after: number; limit: number },
): Promise<Page<RowError>> {
  return inWorkspace(caller, async (tx) => {
    const { importId, row, message } = importErrors;
    const rows = await tx
      .select({ row, message })
      .from(importErrors)
      .where(and(eq(importId, id), gt(row, after)))
      .orderBy(row)
      .limit(limit + 1);
    return toPage(rows, limit, (error) => String(error.row));
  });
}

/** The file's header and first rows, or why it has none. */
export function loadLayout(caller: Caller, file: Import): Promise<Layout | { problem: string }> {
  return inWorkspace(caller, (tx) => layoutOf(tx, file)).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { problem: error.message };
  });
}

export function loadFirstOrders(caller: Caller, file: Import): Promise<PreviewedOrder[]> {
  return inWorkspace(caller, async (tx) => {
    const orders = (await readStaged(tx, file, { from: 0, until: FIRST.rows })).orders.slice(0, FIRST.orders);
    const { created, updated, errors } = await planUpsert(tx, orders, { lock: false });
    return orders.map((order) => {
      if (errors.some(({ row }) => row === order.row)) return { ...order, outcome: "refuse" };
      return { ...order, outcome: created.includes(order) ? "create" : updated.includes(order) ? "update" : "keep" };
    });
  });
}
