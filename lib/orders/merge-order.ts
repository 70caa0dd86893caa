import type { Order, OrderLine } from "@/db/schema";
import { DAY } from "@/lib/runtime/time";
import type { IncomingOrder, ShopRefund } from "./incoming-order";
import { isWholeOrder, keyLines } from "./key-lines";
import type { OrderWithBalance } from "./load-orders";
import { withShopRefunds } from "./shop-refunds";

type Changeable = Omit<Order, "workspaceId" | "id" | "createdAt" | "number" | "email" | "currency">;

/** `changes` is null when the order stays as it is. */
export type Merge = { changes: Partial<Changeable> | null; refusal: string | null };

/** Whether the one line of a file without prices would replace more than another such line. */
function losesDetail(stored: Order, { shipping }: IncomingOrder, [line]: OrderLine[]): boolean {
  const [old, second] = stored.lines;
  if (!old || second || (shipping === 0 && stored.shipping > 0)) return true;
  return !isWholeOrder(old) && (old.key !== line?.key || old.quantity > line.quantity);
}

function refusalOf(stored: OrderWithBalance, incoming: IncomingOrder, lines: OrderLine[]): string | null {
  const fixed = (what: string): string =>
    `Order ${stored.number} is stored with another ${what}, and an import cannot change that.`;
  if (incoming.email !== null && incoming.email !== stored.email) return fixed("customer");
  if (incoming.currency !== stored.currency) return fixed("currency");
  const paidSince = stored.paymentReference === null && stored.paymentState === "unpaid" && !stored.wasPaid;
  const otherPayment = incoming.paymentReference !== null && incoming.paymentReference !== stored.paymentReference;
  if (otherPayment && !paidSince) return fixed("payment");
  if (incoming.total < stored.balance.refunded) {
    return `Order ${stored.number} has had more refunded than the total in this import.`;
  }
  if (incoming.unpriced && incoming.total !== stored.total && losesDetail(stored, incoming, lines)) {
    return `Order ${stored.number} is stored with its lines and another total. Import it from a file with line prices.`;
  }

  // Renaming a refunded line would make it refundable a second time.
  const losesRefundedLine = stored.balance.lines.some(
    ({ key, quantity, quantityLeft }) =>
      (lines.find((line) => line.key === key)?.quantity ?? 0) < quantity - quantityLeft,
  );
  return losesRefundedLine ? `Order ${stored.number} has a refunded line that this import drops or renames.` : null;
}

function comparable(order: Changeable): string {
  const lines = order.lines.map(({ key, quantity, unitPrice, paid }) => [key, quantity, unitPrice, paid].join()).sort();
  const { placedAt, paymentState, paymentReference, total, shipping, refundedInExport } = order;
  return JSON.stringify([placedAt, paymentState, paymentReference, total, shipping, refundedInExport, lines]);
}

/** Sorted, since two lines that differ only in their SKU swap keys when a file is sorted again. */
function skusOf(lines: OrderLine[]): string {
  return JSON.stringify(lines.map(({ sku, quantity, unitPrice }) => [sku, quantity, unitPrice]).sort());
}

/** A file that says less about the lines than we know takes nothing away. */
function mergeLines(stored: Order, incoming: IncomingOrder): Pick<Order, "lines" | "shipping"> {
  if (incoming.unpriced && incoming.total === stored.total) return { lines: stored.lines, shipping: stored.shipping };
  const skus = new Map(stored.lines.map(({ key, sku }) => [key, sku]));
  const lines = keyLines(incoming.lines, stored.lines).map((line) => ({
    ...line,
    sku: line.sku ?? skus.get(line.key),
  }));
  return { lines, shipping: incoming.shipping };
}

/** What importing an order that we already hold would do to it. `objection` refuses it for a reason found elsewhere. */
export function mergeOrder(stored: OrderWithBalance, incoming: IncomingOrder, objection: string | null): Merge {
  const { lines, shipping } = mergeLines(stored, incoming);
  const refusal = objection ?? refusalOf(stored, incoming, lines);
  // Even a refused row may tell of a refund, and ignoring that would let it be paid again.
  const refunds = withShopRefunds(stored, incoming.currency === stored.currency ? incoming.refunded : 0);

  // A spreadsheet drops seconds and time zones on saving, which is no change to the order.
  const sameDate = Math.abs(incoming.placedAt.getTime() - stored.placedAt.getTime()) < DAY;
  // A default says nothing about this order, so it cannot make a voided one paid.
  const paymentState = incoming.statusAssumed && stored.paymentState === "unpaid" ? "unpaid" : incoming.paymentState;
  const changes = refusal
    ? refunds
    : {
        placedAt: sameDate ? stored.placedAt : incoming.placedAt,
        paymentState,
        wasPaid: stored.wasPaid || (stored.paymentState === "paid" && paymentState === "unpaid"),
        paymentReference: stored.paymentReference ?? incoming.paymentReference,
        total: incoming.total,
        shipping,
        lines,
        ...refunds,
      };
  if (comparable({ ...stored, ...changes }) !== comparable(stored)) {
    return { changes: { ...changes, version: stored.version + 1 }, refusal };
  }
  // A SKU is no change to the money, so open proposals stand.
  return { changes: !refusal && skusOf(lines) !== skusOf(stored.lines) ? { lines } : null, refusal };
}

/** The same for an order whose rows could not be read. An amount above the total is more likely a fault than a refund. */
export function mergeRefund(stored: OrderWithBalance, { currency, refunded }: ShopRefund): Merge["changes"] {
  const amount = refunded === "all" ? stored.total : refunded;
  if (currency !== stored.currency || amount > stored.total || amount <= stored.refundedInExport) return null;
  return { ...withShopRefunds(stored, amount), version: stored.version + 1 };
}
