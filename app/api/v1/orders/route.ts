import { z } from "zod";
import { reveal } from "@/db/untrusted/reveal";
import { readBytes } from "@/lib/http/read-body";
import { route } from "@/lib/http/route";
import { MAX_JSON_BYTES } from "@/lib/orders/limits";
import { listOrders } from "@/lib/orders/load-orders";
import { upsertJson } from "@/lib/orders/upsert-json";
import { idPageInput } from "@/lib/runtime/paging";

export const GET = route({ tool: "list_orders", permission: "desk:read", input: idPageInput }, async (key, input) => {
  const { rows, nextCursor } = await listOrders(key, input);
  const orders = rows.map(({ number, email, currency, placedAt, paymentState, total, shipping, balance, lines }) => ({
    number,
    email,
    currency,
    placedAt,
    paymentState,
    total,
    shipping,
    refunded: balance.refunded,
    reserved: balance.reserved,
    lines: lines.map(({ title, sku = null, quantity, unitPrice, paid }) => ({
      title: reveal(title),
      sku,
      quantity,
      unitPrice,
      paid,
    })),
  }));
  return { orders, nextCursor };
});

export const POST = route(
  { tool: "upsert_orders", permission: "order:import", input: z.object({}) },
  async (key, _, request) => upsertJson(key, await readBytes(request, MAX_JSON_BYTES)),
);
