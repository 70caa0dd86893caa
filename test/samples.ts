import { randomUUID } from "node:crypto";

export const CUSTOMER = "dana@customer.example";

export function mail({
  from = CUSTOMER,
  subject = "About my order",
  text = "",
  id = randomUUID() as string,
  headers = "",
}) {
  return `From: Dana Reyes <${from}>\r\nTo: help@shop.example\r\nSubject: ${subject}\r\nMessage-ID: <${id}@customer.example>\r\n${headers}\r\n${text}\r\n`;
}

const DEFAULT_LINES: [title: string, quantity: number, price: number][] = [
  ["Stoneware Mug", 2, 24],
  ["Linen Apron", 1, 38],
  ["Espresso Grinder", 1, 289],
];

export function order({
  number = "#1001",
  email = CUSTOMER,
  currency = "USD",
  status = "paid",
  daysAgo = 3,
  shipping = 6,
  refunded = 0,
  payment = undefined as string | undefined,
  lines = DEFAULT_LINES,
} = {}) {
  const total = lines.reduce((sum, [, quantity, price]) => sum + quantity * price, shipping);
  const placed = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
  const head = [email, status, currency, shipping, total, refunded, placed, payment ?? `pay-${number.slice(1)}`];
  return lines
    .map((line, index) => [number, ...head.map((cell) => (index === 0 ? cell : "")), ...line].join(","))
    .join("\n");
}

export function csv(...orders: string[]) {
  const header =
    "Name,Email,Financial Status,Currency,Shipping,Total,Refunded Amount,Created at,Payment Reference,Lineitem name,Lineitem quantity,Lineitem price";
  return [header, ...orders].join("\n");
}
