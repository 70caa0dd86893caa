import type { Order } from "@/db/schema";
import type { OrderWithBalance } from "./load-orders";

/** The search triples with each refund, so only the latest few are tried. */
const MAX_MATCHED = 8;

/** Whether some of the amounts come to `first`, and others of them to `second`. */
function splitsInto([amount, ...rest]: number[], first: number, second: number): boolean {
  if (amount === undefined || first < 0 || second < 0) return first === 0 && second === 0;
  return (
    splitsInto(rest, first, second) ||
    splitsInto(rest, first - amount, second) ||
    splitsInto(rest, first, second - amount)
  );
}

/**
 * Takes in an export's refunded total, which never goes down. The ledger moves no money, so shops repeat its refunds in
 * their own system: a rise that is exactly some of ours, not yet seen in an export, is those. Any other counts on top.
 */
export function withShopRefunds(
  stored: OrderWithBalance,
  exported: number,
): Pick<Order, "refundedInExport" | "refundedElsewhere"> {
  const { refundedInExport, refundedElsewhere } = stored;
  const rise = Math.max(0, exported - refundedInExport);
  const settled = stored.refunds
    .flatMap(({ status, amount }) => (status === "succeeded" ? amount : []))
    .slice(-MAX_MATCHED);
  const repeatsOurs = splitsInto(settled, refundedInExport - refundedElsewhere, rise);
  return { refundedInExport: refundedInExport + rise, refundedElsewhere: refundedElsewhere + (repeatsOurs ? 0 : rise) };
}
