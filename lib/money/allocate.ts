export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/**
 * Splits `amount` in proportion to `weights`, into integers that add up to it exactly. The units left after
 * rounding down go to the largest remainders, earliest first, so a weight of zero gets nothing.
 */
export function allocate(amount: number, weights: readonly number[]): number[] {
  if (![amount, ...weights].every((value) => Number.isSafeInteger(value) && value >= 0)) {
    throw new RangeError("The amount and the weights must be whole numbers, zero or more.");
  }
  if (amount === 0) return weights.map(() => 0);

  const whole = weights.reduce((total, weight) => total + BigInt(weight), 0n);
  if (whole === 0n) throw new RangeError("An amount cannot be split when every weight is zero.");

  const parts = weights.map((weight) => {
    const product = BigInt(amount) * BigInt(weight);
    return { share: Number(product / whole), remainder: product % whole };
  });
  const spare = amount - sum(parts.map(({ share }) => share));
  for (const part of parts.toSorted((a, b) => Number(b.remainder - a.remainder)).slice(0, spare)) part.share += 1;
  return parts.map(({ share }) => share);
}
