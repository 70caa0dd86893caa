import type { ReaderInput, ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import type { Order } from "./catalog";
import { readWithRules } from "./read-with-rules";

type Setting = Partial<Pick<ReaderInput, "subject" | "orders">>;

export function order(
  handle: string,
  number: string,
  lines: [title: string, price?: string, quantity?: number][],
): Order {
  return {
    handle,
    number,
    placed: "2026-03-01",
    lines: lines.map(([title, price = "10.00", quantity = 1], at) => ({
      handle: `${handle}${at + 1}`,
      title,
      price,
      quantity,
    })),
  };
}

const WEDNESDAY = "2026-03-11";

const ORDERS = [
  order("A", "#1004", [
    ["Electric Kettle", "40.00"],
    ["Desk Lamp", "25.00"],
    ["Stoneware Mug", "12.00", 3],
    ["Hiking Boots", "90.00"],
  ]),
  order("B", "#1002", [
    ["Water Bottle - 500ml / steel / green", "20.00"],
    ["Water Bottle - 750ml / glass / blue", "24.00"],
    ["Backpack - navy / laptop", "60.00"],
    ["Laptop (13-inch, silver)", "900.00"],
    ["Desk Lamp", "25.00"],
  ]),
  order("C", "#1001", [
    ["Gift Card - $10"],
    ["Gift Card - $100", "100.00"],
    ["The Summit Snowboard: Argon", "500.00"],
    ["The Summit Snowboard: Neon", "550.00"],
    ["The Plain Snowboard", "300.00"],
  ]),
];

/** Reads a thread whose messages alternate, customer first. */
export function read(thread: string | string[], { subject = "", orders = ORDERS }: Setting = {}): ReaderOutput {
  const messages = [thread]
    .flat()
    .map((text, at) => ({ from: at % 2 ? ("support" as const) : ("customer" as const), sent: WEDNESDAY, text }));
  return readWithRules({ subject, messages, orders });
}

/** The proposal in short, such as "A1 A3x2 shipping", or "none". */
export function proposal(thread: string | string[], setting?: Setting): string {
  const { refund } = read(thread, setting);
  if (!refund) return "none";
  const lines = refund.lines.map(({ line, quantity }) => (quantity > 1 ? `${line}x${quantity}` : line));
  return [...lines, ...(refund.shipping ? ["shipping"] : [])].join(" ");
}
