import fc from "fast-check";
import { expect, test } from "vitest";
import { denominationOf, formatMoney, toDecimal } from "./money";
import { readTypedAmount } from "./typed-amount";

const read = (text, currency) => readTypedAmount(text, denominationOf(currency));

test.each([
  ["5,00", "EUR", 500],
  [" 5,5 ", "EUR", 550],
  [".5", "USD", 50],
  ["5.", "USD", 500],
  ["1,000.50", "USD", 100050],
  ["1.000,50", "EUR", 100050],
  ["1\u202f000,50", "EUR", 100050],
  ["1'000", "CHF", 100000],
  ["1,000,000", "USD", 100000000],
  ["1,000", "JPY", 1000],
  ["５００", "JPY", 500],
  ["1.000", "KWD", 1000],
  ["0,250", "KWD", 250],
  ["5,00", "KWD", 5000],
])("%j in %s is %i minor units", (text, currency, amount) => {
  expect(read(text, currency)).toBe(amount);
});

test.each([
  ["1,000", "USD"],
  ["1.000", "EUR"],
  ["1.000", "JPY"],
  ["1,000", "KWD"],
])("%j in %s is refused as ambiguous, with the way to write it", (text, currency) => {
  expect(read(text, currency).problem).toMatch(/two ways\. Write 1000 for thousands/);
});

test.each(["", ".", "-5", "1e3", "0x10", "$5", "5 5", "1,00,0", "1,000,00", "0.001", "1234567890123"])(
  "%j is no amount of dollars",
  (text) => {
    expect(read(text, "USD").problem).toContain("such as 25.00");
  },
);

test("yen have no fraction", () => {
  expect(read("5,5", "JPY").problem).toContain("JPY has no decimals");
});

test("any amount reads back as the desk writes it", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom("JPY", "USD", "KWD"), (amount, currency) => {
      expect(read(toDecimal({ amount, currency }), currency)).toBe(amount);
      expect(read(formatMoney({ amount, currency }).replace(/^\D+/, ""), currency)).toBe(amount);
    }),
  );
});
