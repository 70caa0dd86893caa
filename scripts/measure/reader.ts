// Scores the built-in reader on public data. The folder holds intents/*.jsonl and tau-retail/*.json.
//   npx esbuild scripts/measure/reader.ts --bundle --platform=node --format=esm --packages=external --outfile=dist/reader.mjs
//   node dist/reader.mjs DATA_FOLDER [SEED] [--misses]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Intent } from "@/db/vocabulary";
import { type ReaderInput, readerOutput } from "@/lib/assistant/reader/reader-contract";
import { readWithRules } from "@/lib/assistant/reader/rules/read-with-rules";

type Item = { name: string; item_id: string; price: number; options: Record<string, string> };
type ShopOrder = { order_id: string; user_id: string; items: Item[] };
type Task = { instruction: string; actions: { name: string; kwargs: { order_id: string; item_ids: string[] } }[] };
type Return = { order: ShopOrder; items: Item[]; instruction?: string };
type Wording = (number: string, names: string[], kept: string | undefined) => [subject: string, body: string];

const [folder, seedText = "1"] = process.argv.slice(2).filter((argument) => argument !== "--misses");
if (!folder) throw new Error("Usage: reader DATA_FOLDER [SEED] [--misses]");
const miss = process.argv.includes("--misses") ? console.log : (): void => {};
const load = (path: string): string => readFileSync(join(folder, path), "utf8");
const shop: Record<string, ShopOrder> = JSON.parse(load("tau-retail/orders.json"));
const allOrders = Object.values(shop);

let seed = Number(seedText);
function random(below: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
}

const options = (item: Item): string[] => Object.values(item.options);
const TITLES: Record<string, (item: Item) => string> = {
  bare: (item) => item.name,
  dashed: (item) => `${item.name} - ${options(item).join(" / ")}`,
  bracketed: (item) => `${item.name} (${options(item).join(", ")})`,
};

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

function toInput({ order }: Return, title: (item: Item) => string, [subject, text]: [string, string]): ReaderInput {
  const orders = allOrders
    .filter(({ user_id }) => user_id === order.user_id)
    .map(({ order_id, items }, at) => {
      const handle = String.fromCharCode(65 + at);
      const lines = items.map((item, line) => ({
        handle: `${handle}${line + 1}`,
        title: title(item),
        quantity: 1,
        price: item.price.toFixed(2),
      }));
      return { handle, number: order_id, placed: "2026-01-01", lines };
    });
  return { subject, messages: [{ from: "customer", text }], orders };
}

/** Options are written out when the order holds the product twice, and now and then when it does not. */
function mailsFor({ order, items, instruction }: Return): [string, string][] {
  const isTwin = (item: Item): boolean => order.items.filter(({ name }) => name === item.name).length > 1;
  const kept = order.items.find((item) => !items.includes(item) && !isTwin(item))?.name.toLowerCase();
  const mails = WORDINGS.map((wording) => {
    const style = [TITLES.dashed, TITLES.bracketed][random(2)] ?? String;
    const detailed = random(4) === 0;
    return wording(
      order.order_id,
      items.map((item) => (detailed || isTwin(item) ? style(item) : item.name)),
      kept,
    );
  });
  return instruction ? [...mails, ["Request", instruction]] : mails;
}

function scoreReturns(label: string, returns: Return[]): void {
  for (const [style, title] of Object.entries(TITLES)) {
    const tally = { exact: 0, asked: 0, wrong: 0 };
    let spent = 0;
    for (const wanted of returns) {
      const expected = wanted.items
        .map((item) => `${wanted.order.order_id} 1 ${title(item)} ${item.price.toFixed(2)}`)
        .sort()
        .join();
      for (const mail of mailsFor(wanted)) {
        const input = toInput(wanted, title, mail);
        const started = performance.now();
        const output = readWithRules(input);
        spent += performance.now() - started;
        const { refund } = readerOutput.parse(output);
        const order = input.orders.find(({ handle }) => handle === refund?.order);
        const got = refund?.lines.map(({ line, quantity }) => {
          const found = order?.lines.find(({ handle }) => handle === line);
          return `${order?.number} ${quantity} ${found?.title} ${found?.price}`;
        });
        const result = !refund ? "asked" : got?.sort().join() === expected && !refund.shipping ? "exact" : "wrong";
        tally[result]++;
        if (result !== "exact")
          miss(result, style, JSON.stringify(mail), got ?? output.openQuestions[0] ?? output.intent);
      }
    }
    const total = tally.exact + tally.asked + tally.wrong;
    console.log(
      `${label}, ${style} titles: ${share(tally.exact, total)} exact, ${tally.asked} asked, ${tally.wrong} wrong; ${(spent / total).toFixed(2)} ms a mail`,
    );
  }
}

function share(part: number, total: number): string {
  return `${part}/${total} (${((100 * part) / total).toFixed(1)}%)`;
}

function taskReturns(): Return[] {
  const tasks: Task[] = JSON.parse(load("tau-retail/return-tasks.json"));
  return tasks.flatMap(({ instruction, actions }) => {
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
  });
}

function sampledReturns(count: number): Return[] {
  return Array.from({ length: count }, () => allOrders[random(allOrders.length)]).flatMap((order) => {
    const first = random(order?.items.length ?? 1);
    return order ? { order, items: order.items.filter((_, at) => at === first || random(3) === 0) } : [];
  });
}

/** `labels` maps a data set's labels to the intents that count as right. A refund request under any other is false. */
function scoreIntents(file: string, labels: Record<string, Intent[]>): void {
  const rows: { text: string; label: string }[] = load(`intents/${file}`)
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));
  const read = rows.map(({ text, label }) => {
    const { intent } = readWithRules({ subject: "", messages: [{ from: "customer", text }], orders: [] });
    const right = labels[label]?.includes(intent) ?? intent !== "refund_request";
    if (!right) miss(label, intent, JSON.stringify(text));
    return { label, intent, right };
  });
  const score = (some: typeof read): string => share(some.filter(({ right }) => right).length, some.length);
  for (const name of Object.keys(labels))
    console.log(`${file} ${name}: ${score(read.filter(({ label }) => label === name))}`);
  console.log(`${file} these labels together: ${score(read.filter(({ label }) => label in labels))}`);
  const others = read.filter(({ label }) => !labels[label]?.includes("refund_request"));
  console.log(
    `${file} false refund requests: ${share(others.filter(({ intent }) => intent === "refund_request").length, others.length)}`,
  );
}

scoreReturns("tasks", taskReturns());
scoreReturns("sampled", sampledReturns(300));
scoreIntents("bitext.jsonl", {
  get_refund: ["refund_request"],
  track_refund: ["refund_status"],
  check_refund_policy: ["policy_question"],
  track_order: ["order_status"],
  cancel_order: ["cancel_order"],
});
const AFTER_SALE: Intent[] = ["refund_request", "refund_status", "policy_question", "exchange"];
scoreIntents("hint3.jsonl", {
  CANCEL_ORDER: ["cancel_order"],
  ORDER_STATUS: ["order_status"],
  DELAY_IN_DELIVERY: ["order_status"],
  DELAY_IN_PARCEL: ["order_status"],
  REFUNDS_RETURNS_REPLACEMENTS: AFTER_SALE,
  RETURN_EXCHANGE: AFTER_SALE,
});
