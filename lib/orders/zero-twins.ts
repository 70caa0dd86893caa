import "server-only";
import { gte } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { inIndexOrder, lookUp } from "@/db/look-up";
import { orders } from "@/db/schema";
import type { IncomingOrder } from "./incoming-order";

type Numbered = Pick<IncomingOrder, "number" | "email">;

const isDigits = ({ number }: Numbered): boolean => /^\d+$/.test(number);
const withoutZeros = (number: string): string => number.replace(/^0+(?=\d)/, "");
const zerosIn = (number: string): number => number.length - withoutZeros(number).length;

/** Numbers sort by byte, so the first one from "00" on has the most leading zeros. */
async function mostZeros(tx: Tx): Promise<number> {
  const { number } = orders;
  const [first] = await inIndexOrder(
    tx,
    tx.select({ number }).from(orders).where(gte(number, "00")).orderBy(number).limit(1),
  );
  return /^0*/.exec(first?.number ?? "")?.[0].length ?? 0;
}

/**
 * A spreadsheet saves 00123 as 123. For each new order that is a stored or an earlier one under its other spelling,
 * this gives that spelling. Two different customers show that they are two orders.
 */
export async function findZeroTwins(tx: Tx, fresh: IncomingOrder[]): Promise<Map<IncomingOrder, string>> {
  const twins = new Map<IncomingOrder, string>();
  const numeric = fresh.filter(isDigits);
  if (numeric.length === 0) return twins;
  const paddings = Array.from({ length: await mostZeros(tx) }, (_, zeros) => "0".repeat(zeros + 1));
  const values = numeric.flatMap(({ number }) =>
    zerosIn(number) > 0 ? withoutZeros(number) : paddings.map((zeros) => zeros + number),
  );
  const stored: Numbered[] = await lookUp(tx, orders, { column: orders.number, values });
  const seen = new Map(stored.map((order) => [withoutZeros(order.number), order]));
  for (const order of numeric) {
    const twin = seen.get(withoutZeros(order.number));
    if (!twin) seen.set(withoutZeros(order.number), order);
    else if (twin.email === order.email || !twin.email || !order.email) twins.set(order, twin.number);
  }
  return twins;
}
