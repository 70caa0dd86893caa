import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { orders, type Rules } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { type Page, toPage } from "@/lib/runtime/paging";
import { found } from "@/lib/runtime/refusal";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { type OrderWithBalance, withBalances } from "./load-orders";
import { loadRefundHistory, type PastRefund } from "./refund-history";

const REFUNDS_SHOWN = 200;

export type OrderView = { order: OrderWithBalance; history: Page<PastRefund>; rules: Rules };

export function viewOrder(person: Person, orderId: string): Promise<OrderView> {
  return inWorkspace(person, async (tx) => {
    const isIt = eq(orders.id, orderId);
    const [order] = await withBalances(tx, await tx.select().from(orders).where(isIt));
    const history = await loadRefundHistory(tx, isIt, REFUNDS_SHOWN + 1);
    const { rules } = await loadWorkspace(tx);
    return { order: found(order, "order"), history: toPage(history, REFUNDS_SHOWN, ({ refund }) => refund.id), rules };
  });
}
