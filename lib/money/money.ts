import { data as currencies } from "currency-codes";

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

/** Reads "19.99" without floating point. Null unless it is a plain decimal that the currency can hold exactly. */
export function parseAmount(decimal: string, currency: string): number | null {
  const [, whole, fraction = ""] = /^(\d{1,12})(?:\.(\d{1,12}))?$/.exec(decimal) ?? [];
  const digits = minorDigits(currency);
  if (whole === undefined || /[^0]/.test(fraction.slice(digits))) return null;
  const amount = Number(whole + fraction.slice(0, digits).padEnd(digits, "0"));
  return Number.isSafeInteger(amount) ? amount : null;
}

export function toDecimal({ amount, currency }: Money): `${number}` {
  const digits = minorDigits(currency);
  return (amount / 10 ** digits).toFixed(digits) as `${number}`;
}

const formats = new Map<string, Intl.NumberFormat>();

export function formatMoney(money: Money): string {
  const { currency } = money;
  let format = formats.get(currency);
  if (!format) {
    format = new Intl.NumberFormat("en", { style: "currency", currency, minimumFractionDigits: minorDigits(currency) });
    formats.set(currency, format);
  }
  return format.format(toDecimal(money));
}
