import type { Refund } from "@/db/schema";

export type RefundStatus = Refund["status"];

/** The provider has not yet said that it has the refund, so the worker still has something to do. */
export const UNCONFIRMED: RefundStatus[] = ["reserved", "submitting", "unknown"];

/** The provider has the refund, and has not finished it. */
export const AT_PROVIDER: RefundStatus[] = ["pending", "requires_action"];

/** Every other status holds the amount against the order. */
export const RELEASED: RefundStatus[] = ["failed", "cancelled"];

export function isReleased({ status }: Pick<Refund, "status">): boolean {
  return RELEASED.includes(status);
}
