import { z } from "zod";
import { PAYMENT_STATES } from "@/db/vocabulary";
import { sum } from "@/lib/money/allocate";
import { isCurrency } from "@/lib/money/money";
import { emailAddress } from "@/lib/runtime/email";
import type { IncomingOrder } from "./incoming-order";
import { MAX_LINES, MAX_QUANTITY, MAX_REFERENCE_LENGTH } from "./limits";
import { NOT_AN_ORDER_NUMBER, ORDER_NUMBER, tidyLabel } from "./order-text";
import { listPrice, valueLines } from "./split-total";

const AMOUNT = "must be a whole number of minor units, zero or more";
const amount = z.int(AMOUNT).min(0, AMOUNT);
const label = z.string().overwrite(tidyLabel);

// Strict, since a misspelt "refunded" that was ignored would leave too much to refund.
const line = z
  .strictObject({
    title: label.min(1, "is empty"),
    sku: label.nullish().transform((sku) => sku || null),
    quantity: z.int().min(1).max(MAX_QUANTITY),
    unitPrice: amount,
    discount: amount.default(0),
    taxable: z.boolean().default(true),
  })
  .refine((parsed) => parsed.discount <= listPrice(parsed), {
    path: ["discount"],
    error: "is more than the line's price",
  });

const order = z.strictObject({
  number: z.string().trim().regex(ORDER_NUMBER, NOT_AN_ORDER_NUMBER),
  email: emailAddress.nullable(),
  currency: z.string().toUpperCase().refine(isCurrency, "is not a currency code such as USD"),
  placedAt: z
    .union([z.iso.datetime({ offset: true }), z.iso.date()], "is not a time such as 2025-01-31T09:30:00Z")
    .transform((text) => new Date(text))
    .refine((date) => date.getTime() >= 0 && date.getUTCFullYear() <= 9999, "is not between 1970 and 9999"),
  paymentState: z.enum(PAYMENT_STATES),
  paymentReference: z
    .string()
    .trim()
    .max(MAX_REFERENCE_LENGTH)
    .regex(/^\P{C}+$/u, "is empty or has control characters")
    .nullable()
    .default(null),
  total: amount,
  shipping: amount.default(0),
  discount: amount.default(0),
  tax: amount.default(0),
  taxIncluded: z.boolean().default(false),
  refunded: amount.default(0),
  // Counted first, so that a huge list is refused before each item is checked.
  lines: z.array(z.unknown()).min(1).max(MAX_LINES).pipe(z.array(line)),
});

/** An order as the API takes it. A program knows its figures, so unlike a file's they must add up exactly. */
export const jsonOrder = order.transform((parsed, context): Omit<IncomingOrder, "row"> => {
  const { total, shipping, discount, tax, taxIncluded, lines, ...rest } = parsed;
  const refuse = (field: string, message: string): never => {
    context.issues.push({ code: "custom", input: parsed, path: [field], message });
    return z.NEVER;
  };
  const listed = sum(lines.map(listPrice));
  const discounts = discount + sum(lines.map((one) => one.discount));
  const taxes = taxIncluded ? 0 : tax;
  if (!Number.isSafeInteger(listed + shipping + taxes)) return refuse("lines", "come to too large an amount");
  if (discounts > listed) return refuse("discount", "is more than the lines cost");
  const expected = listed - discounts + shipping + taxes;
  if (total !== expected) {
    const parts = `the lines, less discounts, with shipping${taxIncluded ? "" : " and tax"}`;
    return refuse("total", `is ${total}, but ${parts}, come to ${expected}`);
  }
  if (rest.refunded > total) return refuse("refunded", "is more than the order's total");

  const figures = { total, subtotal: undefined, shipping, taxes, taxPercent: 0, duties: 0, discount: discounts };
  return { ...rest, ...valueLines(figures, lines) };
});
