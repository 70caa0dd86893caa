import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "@/lib/orders/balance";
import type { TaskRow } from "./task";

type Item = { name: string; item_id: string; price: number; options: Record<string, string> };
type ShopOrder = { order_id: string; user_id: string; items: Item[] };
type TauTask = { instruction: string; actions: { name: string; kwargs: { order_id: string; item_ids: string[] } }[] };
type Return = { order: ShopOrder; items: Item[]; instruction: string };
type Wording = (number: string, names: string[], kept: string | undefined) => [subject: string, body: string];

const titleOf = ({ name, options }: Item): string => `${name} - ${Object.values(options).join(" / ")}`;

const the = (names: string[]): string => new Intl.ListFormat("en").format(names.map((name) => `the ${name}`));
const them = (names: string[]): string => (names.length > 1 ? "them" : "it");
const wrap = (text: string): string => text.replace(/(.{1,48})(?: |$)/g, "$1\n");
const WORDINGS: Wording[] = [
  (n, names) => ["Return", `Hello,\n\nI would like to return ${the(names)} from order ${n}.\n\nKind regards,\nSam`],
  (n, names) => [`Order ${n}`, `Hi, please refund these:\n\n${names.map((name) => `- ${name}`).join("\n")}\n\nThanks`],
  (n, names) => ["help", `need to send back ${names.join(", ")} order ${n.slice(1)} thx`.toLowerCase()],
  (n, names) => [
    "Not as hoped",
    wrap(
      `My order ${n} came on Monday. Sadly ${the(names)} did not live up to the photos, so I want to send ${them(names)} back and get my money back on my gift card.`,
    ),
  ],
  (n, names, kept) => [
    `About ${n}`,
    `${kept ? `I love the ${kept}, but` : "Sorry, but"} ${the(names)} arrived damaged. I'd like to return ${them(names)}.`,
  ],
  (n, names, kept) => [
    "Refund",
    `Could you reimburse me for ${the(names)}? ${kept ? `I'm keeping the ${kept}. ` : ""}The order number is ${n}.`,
  ],
  (n, names) => [
    "Return request",
    `Order: ${n}\nItems to return:\n${names.map((name, at) => `${at + 1}. ${name}`).join("\n")}\nReason: no longer needed`,
  ],
  (n, names) => [
    `Refund for order ${n}`,
    `I changed my mind about ${the(names)}. Can I get a refund to my original payment method?\n\nSent from my phone`,
  ],
];

/** Options are written out when the order holds the product twice. */
function mailsFor({ order, items, instruction }: Return): [string, string][] {
  const isTwin = (item: Item): boolean => order.items.filter(({ name }) => name === item.name).length > 1;
  const kept = order.items.find((item) => !items.includes(item) && !isTwin(item))?.name.toLowerCase();
  const names = items.map((item) => (isTwin(item) ? titleOf(item) : item.name));
  return [...WORDINGS.map((wording) => wording(order.order_id, names, kept)), ["Request", instruction]];
}

function singleReturn({ instruction, actions }: TauTask, shop: Record<string, ShopOrder>): Return | [] {
  const [action, another] = actions.filter(({ name }) => name === "return_delivered_order_items");
  const order = action && shop[action.kwargs.order_id];
  if (!order || another) return [];
  const left = [...order.items];
  const items = action.kwargs.item_ids.flatMap((id) =>
    left.splice(
      left.findIndex(({ item_id }) => item_id === id),
      1,
    ),
  );
  return { order, instruction, items };
}

/** Writes each of tau-bench's returns as several mails. The folder holds orders.json and return-tasks.json. */
export function tauBenchTasks(folder: string): TaskRow[] {
  const load = <T>(name: string): T => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const shop = load<Record<string, ShopOrder>>("orders.json");
  const returns = load<TauTask[]>("return-tasks.json").flatMap((task) => singleReturn(task, shop));
  return returns.flatMap((wanted) => {
    const { order, items } = wanted;
    const orders = Object.values(shop)
      .filter(({ user_id }) => user_id === order.user_id)
      .map(({ order_id, items }) => ({
        number: order_id,
        lines: items.map((item) => ({ title: titleOf(item), price: item.price.toFixed(2) })),
      }));
    const refund = {
      order: order.order_id,
      lines: items.map((item) => ({ line: order.items.indexOf(item) + 1 })),
      amount: sum(items, ({ price }) => price).toFixed(2),
    };
    return mailsFor(wanted).map(([subject, text]) => ({ subject, text, orders, intent: "refund_request", refund }));
  });
}
