import "server-only";
import { and, asc, desc, gte, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { orders } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { foldAddress } from "@/lib/runtime/email";
import { idPageInput } from "@/lib/runtime/paging";
import { type OrderWithBalance, withBalances } from "./load-orders";

export const ordersInput = idPageInput.extend({
  q: z
    .string()
    .overwrite((text) => text.replace(/\p{C}/gu, "").trim())
    .max(254)
    .default(""),
});

/** A range, because row-level security keeps `like` and `lower` away from indexes. Both columns sort by byte. */
function beginsWith(column: typeof orders.number | typeof orders.email, prefix: string): SQL | undefined {
  return and(gte(column, prefix), lt(column, `${prefix}\u{10FFFF}`));
}

/** People leave out the "#" and the capitals. */
function spellingsOf(number: string): Set<string> {
  const bare = number.replace(/^#\s*/, "");
  return new Set([bare, bare.toUpperCase(), bare.toLowerCase()].flatMap((text) => (text ? [text, `#${text}`] : [])));
}

/** Orders whose number or email begins with `q`. Each query reads an index in its own order and stops at the limit. */
export function searchOrders(
  caller: Caller,
  { q, limit }: Pick<z.infer<typeof ordersInput>, "q" | "limit">,
): Promise<{ rows: OrderWithBalance[]; hasMore: boolean }> {
  return inWorkspace(caller, async (tx) => {
    const first = (where: SQL | undefined, ...order: SQL[]) =>
      tx
        .select()
        .from(orders)
        .where(where)
        .orderBy(...order)
        .limit(limit + 1);
    const byNumber = await Promise.all(
      [...spellingsOf(q)].map((number) => first(beginsWith(orders.number, number), asc(orders.number))),
    );
    const byEmail = await first(beginsWith(orders.email, foldAddress(q)), desc(orders.email), desc(orders.placedAt));

    // The shortest number first, which is the exact one if it exists.
    const matches = [...byNumber.flat().sort((a, b) => a.number.length - b.number.length), ...byEmail];
    const rows = [...new Map(matches.map((order) => [order.id, order])).values()];
    return { rows: await withBalances(tx, rows.slice(0, limit)), hasMore: rows.length > limit };
  });
}
