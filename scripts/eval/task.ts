import { z } from "zod";
import type { Intent } from "@/db/vocabulary";
import { isCurrency, parseAmount } from "@/lib/money/money";

const MAX_ORDERS = 20;

const decimal = z.union([z.string(), z.number()], "must be an amount such as 19.99").transform(String);
const quantity = z.int().min(1).default(1);

const order = z.strictObject({
  number: z.string().min(1),
  currency: z.string().refine(isCurrency, "must be an ISO 4217 code").default("USD"),
  shipping: decimal.default("0"),
  lines: z.array(z.strictObject({ title: z.string(), quantity, price: decimal, paid: decimal.optional() })).min(1),
});

const message = z.strictObject({ from: z.enum(["customer", "support"]), text: z.string() });

const refund = z.strictObject({
  order: z.string(),
  /** A line is its position in the order, from 1. */
  lines: z.array(z.strictObject({ line: z.int().min(1), quantity })).default([]),
  shipping: z.boolean().default(false),
  amount: decimal,
});

/** One row of a task file. Other fields, which data sets often have, are ignored. */
export const taskRow = z
  .object({
    subject: z.string().default(""),
    text: z.string().optional(),
    messages: z.array(message).min(1).optional(),
    orders: z.array(order).max(MAX_ORDERS).default([]),
    intent: z.union([z.string(), z.int()]).optional(),
    label: z.union([z.string(), z.int()]).optional(),
    /** Null means that nothing should be proposed. Left out, only the intent is scored. */
    refund: refund.nullable().optional(),
  })
  .superRefine(({ text, messages, intent, label, orders, refund }, context) => {
    const complain = (message: string): void => context.addIssue({ code: "custom", message });
    if ((text === undefined) === (messages === undefined)) complain('needs either "text" or "messages"');
    if ((intent ?? label) === undefined) complain('needs "intent" or "label"');
    const wanted = orders.find(({ number }) => number === refund?.order);
    if (refund && !wanted) complain(`refund.order ${refund.order} is not among its orders`);
    if (wanted && refund?.lines.some(({ line }) => line > wanted.lines.length))
      complain(`refund.lines names a line past the ${wanted.lines.length} of order ${wanted.number}`);
    for (const each of orders.filter(({ currency }) => isCurrency(currency))) {
      const amounts = [each.shipping, ...each.lines.flatMap(({ price, paid }) => [price, paid])];
      for (const amount of each === wanted ? [...amounts, refund?.amount] : amounts)
        if (amount !== undefined && parseAmount(amount, each.currency) === null)
          complain(`"${amount}" is not a plain amount of ${each.currency}`);
    }
  })
  .transform(({ text = "", messages, intent, label, ...rest }) => ({
    ...rest,
    messages: messages ?? [{ from: "customer" as const, text }],
    label: String(intent ?? label).trim(),
  }));

export type TaskRow = z.input<typeof taskRow>;

export type Task = z.output<typeof taskRow> & {
  /** Its line in the file. */
  line: number;
  /** The intents that count as right. With none, the row only shows whether it is taken for a refund request. */
  intents: Intent[];
};
