// The caller names the number of decimals, so that a browser can use these without the table of currencies.

/** A currency, and how many decimals it has. */
export type Denomination = { currency: string; digits: number };

/** Reads "19.99" without floating point. Null unless it is a plain decimal that `digits` decimals hold exactly. */
export function parseDecimal(decimal: string, digits: number): number | null {
  const [, whole, fraction = ""] = /^(\d{1,12})(?:\.(\d{1,12}))?$/.exec(decimal) ?? [];
  if (whole === undefined || /[^0]/.test(fraction.slice(digits))) return null;
  const amount = Number(whole + fraction.slice(0, digits).padEnd(digits, "0"));
  return Number.isSafeInteger(amount) ? amount : null;
}

export function writeDecimal(amount: number, digits: number): `${number}` {
  return (amount / 10 ** digits).toFixed(digits) as `${number}`;
}

const formats = new Map<string, Intl.NumberFormat>();

export function formatAmount(amount: number, { currency, digits }: Denomination): string {
  let format = formats.get(currency);
  if (!format) {
    format = new Intl.NumberFormat("en", { style: "currency", currency, minimumFractionDigits: digits });
    formats.set(currency, format);
  }
  return format.format(writeDecimal(amount, digits));
}
