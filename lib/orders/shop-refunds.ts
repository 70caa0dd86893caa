import type { Order } from "@/db/schema";
import type { OrderWithBalance } from "./load-orders";

/** Sums of subsets double with each refund, so only the latest few are tried. */
const MAX_MATCHED = 12;

/**
 * Takes in an export's refunded total, which never goes down. The ledger moves no money, so shops repeat its refunds
 * in their own system: a rise that comes to exactly some of ours is those refunds. Any other rise counts on top of ours.
 */
export function withShopRefunds(
  stored: OrderWithBalance,
  exported: number,
): Pick<Order, "refundedInExport" | "refundedElsewhere"> {
  const { refundedInExport, refundedElsewhere } = stored;
  if (exported <= refundedInExport) return { refundedInExport, refundedElsewhere };

  const settled = stored.refunds.filter(({ status }) => status === "succeeded").slice(-MAX_MATCHED);
  const sums = [0];
  for (const { amount } of settled) sums.push(...sums.map((total) => total + amount));
  const repeatsOurs = sums.includes(exported - refundedElsewhere);
  return {
    refundedInExport: exported,
    refundedElsewhere: refundedElsewhere + (repeatsOurs ? 0 : exported - refundedInExport),
  };
}
