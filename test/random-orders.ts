// Orders as a till would work them out. Nothing here comes from the product, so it can judge the product's arithmetic.
import fc from "fast-check";
import { CUSTOMER } from "./samples";

const DIGITS = { JPY: 0, USD: 2, KWD: 3 };

export const total = (amounts: number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

export function decimal(amount: number, currency: string) {
  const digits = DIGITS[currency];
  const text = String(amount).padStart(digits + 1, "0");
  return digits === 0 ? text : `${text.slice(0, -digits)}.${text.slice(-digits)}`;
}

/** Amounts are in minor units. Returns the Shopify export, what was paid, and each line's exact, unrounded share. */
export function sell({ currency, lines, discount, taxPercent, taxIncluded = false, shipping = 0 }, number = "#7001") {
  const listed = total(lines.map(({ quantity, price }) => quantity * price));
  const goods = listed - discount;
  const tax = Math.round((goods * taxPercent) / (taxIncluded ? 100 + taxPercent : 100));
  const forGoods = goods + (taxIncluded ? 0 : tax);
  const paid = forGoods + shipping;
  const amounts = [goods, shipping, tax, paid, discount].map((amount) => decimal(amount, currency));
  const head = [CUSTOMER, "paid", currency, new Date().toISOString(), ...amounts];
  const rows = lines.map(({ quantity, price }, index) =>
    [
      number,
      ...head.map((cell) => (index === 0 ? cell : "")),
      `Item ${index}`,
      quantity,
      decimal(price, currency),
    ].join(),
  );
  const header =
    "Name,Email,Financial Status,Currency,Created at,Subtotal,Shipping,Taxes,Total,Discount Amount,Lineitem name,Lineitem quantity,Lineitem price";
  const shares = lines.map(({ quantity, price }) => (quantity * price * forGoods) / listed);
  return { file: Buffer.from([header, ...rows].join("\n")), paid, shares };
}

const price = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 500_000 }));

export const randomSale = fc
  .record({
    currency: fc.constantFrom(...Object.keys(DIGITS)),
    lines: fc.array(fc.record({ quantity: fc.integer({ min: 1, max: 7 }), price }), { minLength: 1, maxLength: 5 }),
    percentOff: fc.nat(90),
    taxPercent: fc.constantFrom(0, 5, 7.7, 8.875, 10, 19, 25),
    taxIncluded: fc.boolean(),
    shipping: fc.oneof(fc.constant(0), price),
  })
  .map((sale) => {
    const listed = total(sale.lines.map((line) => line.quantity * line.price));
    return { ...sale, discount: Math.floor((listed * sale.percentOff) / 100) };
  });

/** One request. It may well ask for more than is left. The goodwill is a share of what the order cost. */
export const randomRequest = fc.record({
  quantities: fc.array(fc.oneof(fc.constant(0), fc.nat(3)), { minLength: 5, maxLength: 5 }),
  shipping: fc.boolean(),
  goodwillPercent: fc.oneof({ arbitrary: fc.constant(0), weight: 3 }, { arbitrary: fc.nat(110), weight: 1 }),
});
