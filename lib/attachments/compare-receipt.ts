import type { Order, Receipt } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { isNamed } from "@/lib/assistant/reader/order-mentions";
import { denominationOf } from "@/lib/money/money";
import { readTypedAmount } from "@/lib/money/typed-amount";

/** `absent` if the receipt gives none, and `unclear` for a figure that is no amount in the order's currency. */
export type Verdict = "same" | "differs" | "absent" | "unclear";

export type Comparison = Record<"orderNumber" | "amount" | "currency", Verdict>;

/** A sign such as "$" stands for many currencies, and fits each of them. */
function namesOf(currency: string): string[] {
  const signs = (["symbol", "narrowSymbol"] as const).flatMap((currencyDisplay) =>
    new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay })
      .formatToParts(1)
      .filter(({ type }) => type === "currency")
      .map(({ value }) => value.toUpperCase()),
  );
  return [currency, ...signs, ...signs.map((sign) => currency.slice(0, 2) + sign)];
}

/** Looks at this one order and at no other, so a stranger's order number differs just as a made-up one does. */
export function compareReceipt(receipt: Receipt, order: Pick<Order, "number" | "total" | "currency">): Comparison {
  const judge = (field: keyof Comparison, fits: (written: string) => boolean | null): Verdict => {
    const written = receipt[field];
    if (!written) return "absent";
    const fit = fits(reveal(written));
    return fit === null ? "unclear" : fit ? "same" : "differs";
  };
  return {
    orderNumber: judge("orderNumber", (written) => isNamed(order.number, { named: [written] })),
    currency: judge("currency", (written) => namesOf(order.currency).includes(written.toUpperCase())),
    amount: judge("amount", (written) => {
      const amount = readTypedAmount(written.replace(/^[^\d-]+|\D+$/g, ""), denominationOf(order.currency));
      return typeof amount === "number" ? amount === order.total : null;
    }),
  };
}
