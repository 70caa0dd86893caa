import { type Money, minorDigits } from "@/lib/money/money";

// Stripe's units are not ISO 4217's: it counts ISK and UGX in hundredths, and MGA in whole ariary.
const ZERO_DECIMAL = new Set("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" "));
const THREE_DECIMAL = new Set("BHD JOD KWD OMR TND".split(" "));

function stripeDigits(currency: string): number {
  if (ZERO_DECIMAL.has(currency)) return 0;
  return THREE_DECIMAL.has(currency) ? 3 : 2;
}

/** Divides where it could multiply by a fraction, which would not be exact. */
const shift = (amount: number, digits: number): number => (digits < 0 ? amount / 10 ** -digits : amount * 10 ** digits);

/** The smallest amount that Stripe can move, in minor units. Of three decimals, the last must be zero. */
export function stripeStep(currency: string): number {
  return 10 ** Math.max(0, minorDigits(currency) - Math.min(2, stripeDigits(currency)));
}

export function toStripeAmount({ amount, currency }: Money): number {
  return shift(amount, stripeDigits(currency) - minorDigits(currency));
}

/** Rounds up, so that a fraction which ISO lacks never makes a refund look smaller than it was. */
export function fromStripeAmount(amount: number, currency: string): number {
  return Math.ceil(shift(amount, minorDigits(currency) - stripeDigits(currency)));
}
