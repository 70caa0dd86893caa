import { expect, test } from "vitest";
import { sum } from "@/lib/money/allocate";
import { splitTotal } from "./split-total";

const line = (unitPrice, rest = {}) => ({ quantity: 1, unitPrice, discount: 0, taxable: true, ...rest });
const split = (figures, lines) =>
  splitTotal({ shipping: 0, taxes: 0, taxPercent: 0, duties: 0, discount: 0, ...figures }, lines);
const pair = [line(10000), line(10000)];

test.each([
  ["Subtotal after the discount", { subtotal: 18000, discount: 2000, taxes: 1800, total: 19800 }, 9900, 0],
  ["Subtotal before it", { subtotal: 20000, discount: 2000, taxes: 1800, shipping: 500, total: 20300 }, 9900, 500],
  ["no Subtotal", { discount: 2000, taxes: 1800, total: 19800 }, 9900, 0],
  ["no Discount Amount", { subtotal: 18000, taxes: 1800, total: 19800 }, 9900, 0],
  ["only a Total", { total: 19800 }, 9900, 0],
  ["tax included", { subtotal: 20000, taxes: 3333, shipping: 500, total: 20500 }, 10000, 500],
  ["free shipping", { subtotal: 20000, discount: 500, shipping: 500, total: 20000 }, 10000, 0],
  ["free shipping and a discount", { subtotal: 18000, discount: 2500, shipping: 500, total: 18000 }, 9000, 0],
  ["a discount equal to shipping", { subtotal: 19500, discount: 500, shipping: 500, total: 20000 }, 9750, 500],
  ["taxed shipping", { taxes: 2100, taxPercent: 10, shipping: 1000, total: 23100 }, 11000, 1100],
  ["untaxed shipping", { taxes: 2000, taxPercent: 10, shipping: 1000, total: 23000 }, 11000, 1000],
  ["duties", { duties: 700, shipping: 500, total: 21200 }, 10000, 1200],
  ["a total one cent over", { taxes: 2000, total: 22001 }, 11000, 1],
  ["an unexplained surplus", { subtotal: 20000, total: 25000 }, 10000, 5000],
  ["an unexplained shortfall", { subtotal: 20000, shipping: 1000, total: 15000 }, 7000, 1000],
  ["nothing to pay", { subtotal: 0, discount: 20000, total: 0 }, 0, 0],
])("two items at 100.00 with %s", (_, figures, each, shipping) => {
  expect(split(figures, pair)).toEqual({ paid: [each, each], shipping });
});

test.each([3000, 0])("a line discount stays on its line when Discount Amount is %d", (discount) => {
  const lines = [line(10000, { discount: 3000 }), line(10000)];
  expect(split({ discount, taxes: 1700, total: 18700 }, lines).paid).toEqual([7700, 11000]);
});

test("a line that is not taxable gets no tax, even when the figures do not add up", () => {
  const lines = [line(10000, { taxable: false }), line(10000)];
  expect(split({ taxes: 1000, total: 21000 }, lines).paid).toEqual([10000, 11000]);
  expect(split({ taxes: 900, total: 18900 }, lines).paid).toEqual([9000, 9000]);
});

test("the parts of any order add up, and no line exceeds its price plus the tax", () => {
  let seed = 20250131;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const maybe = (limit) => below(2) * below(limit + 1);

  for (let run = 0; run < 5000; run++) {
    const scale = 10 ** (1 + below(9));
    const lines = Array.from({ length: 1 + below(6) }, () => {
      const unitPrice = below(scale);
      return line(unitPrice, { quantity: 1 + below(9), discount: maybe(unitPrice), taxable: below(4) > 0 });
    });
    const prices = lines.map(({ quantity, unitPrice, discount }) => quantity * unitPrice - discount);
    const [shipping, taxes, duties, discount] = [scale, scale, scale, sum(prices)].map(maybe);
    const subtotal = sum(prices) - discount;
    const consistent = subtotal + shipping + duties + below(2) * taxes;
    const total = [consistent, Math.max(0, consistent - 1), below(scale)][below(3)];
    const figures = { total, shipping, taxes, duties, discount, taxPercent: maybe(25) };

    const parts = split(below(2) ? { ...figures, subtotal } : figures, lines);

    const amounts = [...parts.paid, parts.shipping];
    expect(sum(amounts)).toBe(total);
    expect(amounts.every((amount) => Number.isSafeInteger(amount) && amount >= 0)).toBe(true);
    expect(parts.paid.every((paid, i) => paid <= prices[i] + (lines[i].taxable ? taxes : 0))).toBe(true);
  }
});
