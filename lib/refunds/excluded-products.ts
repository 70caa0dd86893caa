import type { OrderLine, Rules } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";

/** One spelling for a title or SKU, whatever its case, spacing, width or invisible characters. */
export function productKey(name: string): string {
  // Upper case last, so that ß meets SS and both small sigmas meet Σ.
  return name
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase()
    .replace(/[\s\p{Cc}\p{DI}]/gu, "");
}

/** Shops write a variant as "Gift Card - 50", which is still the product "Gift Card". */
function namesOf({ title, sku = "" }: OrderLine): string[] {
  const text = reveal(title);
  return [sku, text, ...[...text.matchAll(/\s\p{Pd}\s/gu)].map(({ index }) => text.slice(0, index))];
}

// Policy asks many times for each card, and the list may be long.
const keysOfList = new WeakMap<string[], Set<string>>();

/** The lines whose product is on the workspace's list of those that cannot be refunded. */
export function excludedLines<Line extends OrderLine>(lines: Line[], { excludedProducts }: Rules): Line[] {
  if (excludedProducts.length === 0) return [];
  const keys = keysOfList.get(excludedProducts) ?? new Set(excludedProducts.map(productKey));
  keysOfList.set(excludedProducts, keys);
  return lines.filter((line) => namesOf(line).some((name) => keys.has(productKey(name))));
}
