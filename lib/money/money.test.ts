import { expect, test } from "vitest";
import { formatMoney, isCurrency, minorDigits, parseAmount, toDecimal } from "./money";

test.each([
  ["19.99", "USD", 1999],
  ["1.1", "EUR", 110],
  ["1200.00", "JPY", 1200],
  ["1.234", "KWD", 1234],
])("reads %s %s exactly, and writes it back", (decimal, currency, amount) => {
  expect(parseAmount(decimal, currency)).toBe(amount);
  expect(Number(toDecimal({ amount, currency }))).toBe(Number(decimal));
});

test.each(["", "-1", "1e3", "1,000", "1.999", " 1", "1234567890123"])("does not read %j as dollars", (decimal) => {
  expect(parseAmount(decimal, "USD")).toBeNull();
});

test("formats with the currency's own decimals", () => {
  expect(formatMoney({ amount: 123450, currency: "USD" })).toBe("$1,234.50");
  expect(formatMoney({ amount: 1200, currency: "JPY" })).toBe("¥1,200");
});

test("knows only ISO 4217 codes", () => {
  expect(isCurrency("usd")).toBe(false);
  expect(() => minorDigits("ABC")).toThrow(RangeError);
});
