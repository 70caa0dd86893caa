import { allocate, sum } from "@/lib/money/allocate";
import type { IncomingLine, IncomingOrder } from "./incoming-order";

export type PricedLine = { quantity: number; unitPrice: number; discount: number; taxable: boolean };

/** An order's figures as the shop gives them, in minor units. */
export type Figures = {
  total: number;
  subtotal: number | undefined;
  shipping: number;
  taxes: number;
  /** The sum of the percentages in the taxes' names, or 0 when they state none. */
  taxPercent: number;
  duties: number;
  discount: number;
};

/** One account of the total: what the lines and the shipping cost after discounts, and the tax added to them. */
type Reading = { goods: number; shipping: number; addedTax: number };

/** A shop that converts currencies rounds each figure on its own. */
export const ROUNDING = 1;

export const listPrice = (line: PricedLine): number => line.quantity * line.unitPrice;
export const netPrice = (line: PricedLine): number => listPrice(line) - line.discount;

/** What the lines cost after every discount. Shopify's Discount Amount includes line discounts; others' may not. */
export function discountedPrices(lines: PricedLine[], discount: number): [number, number] {
  const net = sum(lines.map(netPrice));
  return [Math.min(net, sum(lines.map(listPrice)) - discount), net - discount];
}

function matchTotal(figures: Figures, lines: PricedLine[], costs: Omit<Reading, "addedTax">[]): Reading | undefined {
  const ceiling = Math.min(sum(lines.map(netPrice)), figures.subtotal ?? Number.POSITIVE_INFINITY);
  const readings: Reading[] = [];
  for (const { goods, shipping } of costs) {
    if (goods < 0 || goods > ceiling + ROUNDING) continue;
    readings.push({ goods, shipping, addedTax: figures.taxes }, { goods, shipping, addedTax: 0 });
  }
  const gap = ({ goods, shipping, addedTax }: Reading): number =>
    Math.abs(goods + shipping + addedTax + figures.duties - figures.total);
  return readings.find((reading) => gap(reading) === 0) ?? readings.find((reading) => gap(reading) <= ROUNDING);
}

/** The reading in which these lines, less the stated discounts, come to the total. */
export function reconcile(figures: Figures, lines: PricedLine[]): Reading | undefined {
  const { subtotal, shipping, discount } = figures;
  const prices = discountedPrices(lines, discount);
  // Free shipping leaves Shipping at its full price, and shows only as a discount that Subtotal does not reflect.
  const freeShipping =
    subtotal !== undefined && discount >= shipping && discountedPrices(lines, discount - shipping).includes(subtotal);
  return matchTotal(figures, lines, [
    ...(freeShipping ? [{ goods: subtotal, shipping: 0 }] : []),
    ...prices.map((goods) => ({ goods, shipping })),
  ]);
}

/** For figures that do not add up: every doubt is settled against the lines. */
function lowestReading(figures: Figures, lines: PricedLine[]): Reading {
  const { total, subtotal, shipping, taxes, duties, discount } = figures;
  // Tax left in the pool would be shared with lines that bore none.
  const taxHeldBack = lines.every(({ taxable }) => taxable) ? 0 : taxes;
  const limits = [discountedPrices(lines, discount)[0], subtotal ?? total, total - shipping - duties - taxHeldBack];
  return { goods: Math.max(0, Math.min(...limits)), shipping, addedTax: 0 };
}

/** The lines' part of the added tax. The rest was charged on shipping, which only a stated rate can show. */
function taxOnLines({ addedTax, shipping }: Reading, taxPercent: number, taxable: number[]): number {
  const base = sum(taxable);
  if (base === 0) return 0;
  const atStatedRate = Math.round((base * taxPercent) / 100);
  const shippingWasTaxed = shipping > 0 && taxPercent > 0 && addedTax - atStatedRate > taxable.length * ROUNDING;
  return shippingWasTaxed ? atStatedRate : addedTax;
}

/** Divides the total among the lines. `shipping` is all that belongs to no line, so the parts always add up. */
export function splitTotal(figures: Figures, lines: PricedLine[]): { paid: number[]; shipping: number } {
  const { total, subtotal, shipping } = figures;
  const reading =
    reconcile(figures, lines) ??
    matchTotal(figures, lines, subtotal === undefined ? [] : [{ goods: subtotal, shipping }]) ??
    lowestReading(figures, lines);

  const prices = lines.map(netPrice);
  const goods = allocate(Math.min(reading.goods, sum(prices), total), prices);
  const taxable = goods.map((amount, index) => (lines[index]?.taxable ? amount : 0));
  const taxes = allocate(Math.min(taxOnLines(reading, figures.taxPercent, taxable), total - sum(goods)), taxable);
  const paid = goods.map((amount, index) => amount + (taxes[index] ?? 0));
  return { paid, shipping: total - sum(paid) };
}

/** An order's money as it is stored, whether it came in a file or as JSON. */
export function valueLines(
  figures: Figures,
  lines: (PricedLine & Pick<IncomingLine, "title" | "sku">)[],
): Pick<IncomingOrder, "total" | "shipping" | "lines"> {
  const { paid, shipping } = splitTotal(figures, lines);
  const valued = lines.map(({ title, sku, quantity, unitPrice }, index) => ({
    title,
    sku,
    quantity,
    unitPrice,
    paid: paid[index] ?? 0,
  }));
  return { total: figures.total, shipping, lines: valued };
}
