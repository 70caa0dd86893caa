import type { OrderLine } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { untrusted } from "@/db/untrusted/untrusted";
import { sha256 } from "@/lib/runtime/secrets";
import type { IncomingLine } from "./incoming-order";
import { WHOLE_ORDER } from "./order-text";

type Pair = { line: IncomingLine; old: OrderLine };

/** How unlike two lines with one title are, the weightiest difference first. */
const DIFFERENCES: ((pair: Pair) => number)[] = [
  ({ line, old }) => Number(line.sku !== null && old.sku !== undefined && line.sku !== old.sku),
  ({ line, old }) => Math.abs(line.unitPrice - old.unitPrice),
  ({ line, old }) => Number(line.sku !== (old.sku ?? null)),
  ({ line, old }) => Math.abs(line.quantity - old.quantity),
  ({ line, old }) => Math.abs(line.paid - old.paid),
];

function likestFirst(a: Pair, b: Pair): number {
  return DIFFERENCES.reduce((order, difference) => order || difference(a) - difference(b), 0);
}

/** Each stored key goes to the line with its title that is most like it, wherever that is in the file. */
function inheritKeys(lines: IncomingLine[], stored: OrderLine[]): Map<IncomingLine, string> {
  const keys = new Map<IncomingLine, string>();
  const pairs = stored.flatMap((old) => {
    // Some programs save "é" as a letter and an accent. It is still the same line.
    const title = reveal(old.title).normalize();
    return lines.filter((line) => line.title.normalize() === title).map((line) => ({ line, old }));
  });
  const given = new Set<OrderLine>();
  for (const { line, old } of pairs.sort(likestFirst)) {
    if (keys.has(line) || given.has(old)) continue;
    keys.set(line, old.key);
    given.add(old);
  }
  return keys;
}

/** A refund points at its line's key, so a stored line keeps its key, and a new line never gets a stored one. */
export function keyLines(lines: IncomingLine[], stored: OrderLine[] = []): OrderLine[] {
  const inherited = inheritKeys(lines, stored);
  const taken = new Set(stored.map(({ key }) => key));
  const nextRank = new Map<string, number>();
  function newKey(title: string): string {
    const rank = nextRank.get(title) ?? 0;
    nextRank.set(title, rank + 1);
    const key = sha256(`${rank} ${title}`).slice(0, 16);
    return taken.has(key) ? newKey(title) : key;
  }
  return lines.map((line) => {
    const { title, sku, quantity, unitPrice, paid } = line;
    const key = inherited.get(line) ?? newKey(title);
    return { key, title: untrusted(title), ...(sku === null ? {} : { sku }), quantity, unitPrice, paid };
  });
}

export function isWholeOrder({ title }: OrderLine): boolean {
  return reveal(title).split(":")[0] === WHOLE_ORDER;
}
