import { reveal } from "@/db/untrusted/reveal";
import { route } from "@/lib/http/route";
import { listOrders } from "@/lib/orders/load-orders";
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
    lines: lines.map(({ title, quantity, unitPrice, paid }) => ({ title: reveal(title), quantity, unitPrice, paid })),
  }));
  return { orders, nextCursor };
});
