import type { Payload } from "@/db/schema";
import { formatMoney } from "@/lib/money/money";

export function titleOf(payload: Payload): string {
  if (payload.action === "refund") return `Refund ${formatMoney(payload)} on order ${payload.orderNumber}`;
  return `${payload.action === "reply" ? "Reply" : "Forward"} to ${payload.to}`;
}
