import { data as currencies } from "currency-codes";
import { type Denomination, formatAmount, parseDecimal, writeDecimal } from "./decimal";

/** `amount` is an integer in the currency's ISO 4217 minor unit. */
export type Money = { amount: number; currency: string };

// From the ISO list, not Intl: CLDR's digits differ for some currencies and change between Node versions.
const MINOR_DIGITS = new Map(currencies.map(({ code, digits }) => [code, digits]));

export function isCurrency(code: string): boolean {
  return MINOR_DIGITS.has(code);
}

export function minorDigits(currency: string): number {
  const digits = MINOR_DIGITS.get(currency);
  if (digits === undefined) throw new RangeError("Not an ISO 4217 currency code.");
  return digits;
}

export function denominationOf(currency: string): Denomination {
  return { currency, digits: minorDigits(currency) };
}

export function parseAmount(decimal: string, currency: string): number | null {
  return parseDecimal(decimal, minorDigits(currency));
}

export function toDecimal({ amount, currency }: Money): `${number}` {
  return writeDecimal(amount, minorDigits(currency));
}

export function formatMoney({ amount, currency }: Money): string {
  return formatAmount(amount, denominationOf(currency));
}
