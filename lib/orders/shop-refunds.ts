import type { Order } from "@/db/schema";
import { refundedByOthers, sum } from "./balance";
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

/** Ours that a shop can have heard of. */
function reportable({ refunds }: OrderWithBalance): number[] {
  return refunds.flatMap(({ status, amount }) => (status === "reserved" ? [] : amount));
}

/**
 * Takes in an export's refunded total, which never goes down and does not say whose refunds it counts. A rise that is
 * exactly some of ours, with or without the outside refunds that Stripe has reported, is those. Any other counts on top.
 */
export function withShopRefunds(
  stored: OrderWithBalance,
  exported: number,
): Pick<Order, "refundedInExport" | "refundedElsewhere"> {
  const { refundedInExport, refundedElsewhere } = stored;
  const rise = Math.max(0, exported - refundedInExport);
  const ours = reportable(stored).slice(-MAX_MATCHED);
  const onlyAtStripe = refundedByOthers(stored) - refundedElsewhere;
  const notOurs = [0, onlyAtStripe].find((part) => splitsInto(ours, refundedInExport - refundedElsewhere, rise - part));
  return { refundedInExport: refundedInExport + rise, refundedElsewhere: refundedElsewhere + (notOurs ?? rise) };
}

/** The export's share that is not ours, once Stripe's sum of outside refunds has gone from `before` to `now`. */
export function elsewhereAfterNews(order: OrderWithBalance, before: number, now: number): number {
  // An export can come before Stripe's news. If the news accounts for it exactly, nothing is on top.
  const explained = now > before && order.refundedInExport === now + sum(reportable(order), (amount) => amount);
  // A refund that has failed is owed again, although the export that repeated it is never lowered.
  const failed = now < before && order.refundedElsewhere === before;
  return explained || failed ? now : order.refundedElsewhere;
}
