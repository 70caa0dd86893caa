import type { Choice } from "@/lib/assistant/planner/run-ticket";
import { readWithRules } from "@/lib/assistant/reader/rules/read-with-rules";
import type { MatchInput, MatchOutput } from "./match-items";
import { type RefundWishes, readRefundRequest } from "./read-refund-request";

type Orders = MatchInput["orders"];
type Line = Orders[number]["lines"][number];
type Match = Choice | NonNullable<MatchOutput["problem"]>;

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const BARE_NOUN = /^(?:for )?the (?:(?:broken|cracked|damaged|faulty|wrong) )?\p{L}+$/u;

const withLines = (orders: Orders, change: (line: Line) => Line | Line[]): Orders =>
  orders.map((order) => ({ ...order, lines: order.lines.flatMap(change) }));

/** The reader's rules do the matching, on the words put as a customer would put them. */
function lookUp(items: string, { orders, proposed, asked }: MatchInput): Match {
  const text = `Please refund ${items.replace(/^\W*(?:(?:and|but|plus|for|of)\b\W*)*/, "")}.`;
  const read = (among: Orders) => readWithRules({ subject: "", messages: [{ from: "customer", text }], orders: among });
  const usual = orders.filter(({ handle }) => handle === (proposed ?? asked)?.order);
  // Of several mugs, "the mug" is the one that the customer wrote about.
  const discussed = withLines(BARE_NOUN.test(items) ? usual : [], (line) =>
    asked?.lines.some((own) => own.line === line.handle) ? line : [],
  );
  let question = "";
  for (const among of [usual, discussed, orders].filter(({ length }) => length > 0)) {
    const { refund, openQuestions } = read(among);
    question = openQuestions[0] ?? "";
    // Staff who say "the mug" mean one, where a customer would be asked how many.
    const single = withLines(among, (line) => ({ ...line, quantity: Math.min(1, line.quantity) }));
    const found = refund ?? (question.startsWith("How many") ? read(single).refund : null);
    if (found) return found;
  }
  return question.startsWith("Which order") && orders.length > 1 ? "which_order" : "which_items";
}

/** "Make it two", of a refund with one line. */
function recount(items: string, { lines: [line, other] }: Choice, orders: Orders): Choice["lines"] | null {
  const said = /^\W*(?:(?:just|only) )?(\w+)$/.exec(items)?.[1] ?? "";
  const left = orders.flatMap(({ lines }) => lines).find(({ handle }) => handle === line?.line)?.quantity ?? 0;
  const quantity =
    said === "both" ? 2 : said === "all" ? left : /^\d\d?$/.test(said) ? Number(said) : COUNTS.indexOf(said) + 1;
  return line && !other && quantity > 0 ? [{ ...line, quantity }] : null;
}

function applyChange({ change, items }: RefundWishes, base: Choice, named: Choice["lines"]): Choice["lines"] {
  const quantities = new Map(base.lines.map(({ line, quantity }) => [line, quantity]));
  const counted = new RegExp(String.raw`^(?:\d+|an?|${COUNTS.join("|")})\b`).test(items);
  for (const { line, quantity } of named) {
    const before = quantities.get(line) ?? 0;
    quantities.set(
      line,
      change === "remove" ? (counted ? before - quantity : 0) : change === "add_more" ? before + quantity : quantity,
    );
  }
  return [...quantities].flatMap(([line, quantity]) => (quantity > 0 ? { line, quantity } : []));
}

function matchItems(wishes: RefundWishes, input: MatchInput): Match {
  const { items, change } = wishes;
  const base = change === "remove" ? (input.proposed ?? input.asked) : input.proposed;
  const counted = base && recount(items, base, input.orders);
  if (counted && change !== "add_more" && change !== "remove") return { ...base, lines: counted };
  const named = counted ? { ...base, lines: counted } : lookUp(items, input);
  if (typeof named === "string") return named;
  if (!base) return change === "remove" ? "which_items" : named;
  if (!change) return named;
  if (named.order !== base.order) return change === "replace" ? named : "which_order";
  if (change === "replace") return { ...named, shipping: named.shipping || base.shipping };
  return { ...base, lines: applyChange(wishes, base, named.lines) };
}

/** The request names no item: it is about the shipping, a whole order, or the refund already known. */
function matchNoItem(wishes: RefundWishes, input: MatchInput): Match {
  const { shipping, namesOrder, refersBack, change } = wishes;
  const base = input.proposed ?? input.asked;
  const shippingAlone = shipping && !refersBack && (change !== "add" || !base);
  if (shippingAlone) {
    const order = base?.order ?? (input.orders.length === 1 ? input.orders[0]?.handle : undefined);
    return order ? { order, lines: [], shipping } : "which_order";
  }
  if (namesOrder && !refersBack) return lookUp("everything", input);
  return base ?? "which_items";
}

export function matchWithRules(input: MatchInput): MatchOutput {
  const wishes = readRefundRequest(input.request);
  if (typeof wishes === "string") return { refund: null, problem: wishes === "amount" ? wishes : "which_items" };
  const match = wishes.items ? matchItems(wishes, input) : matchNoItem(wishes, input);
  if (typeof match === "string") return { refund: null, problem: match };
  return { refund: { ...match, shipping: wishes.shipping ?? match.shipping }, problem: null };
}
