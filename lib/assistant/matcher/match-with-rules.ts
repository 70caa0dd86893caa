import { refundClause } from "@/lib/assistant/planner/rules/read-request";
import type { Choice } from "@/lib/assistant/planner/run-ticket";
import { readWithRules } from "@/lib/assistant/reader/rules/read-with-rules";
import type { MatchInput, MatchOutput } from "./match-items";

type Orders = MatchInput["orders"];

const SHIPPING = "(?:the |their )?(?:shipping|postage|delivery)(?: (?:fees?|costs?|charges?))?";
const LESS =
  "not|no|without|minus|less|except(?: for)?|excluding|exclude|drop|remove|skip|keep|(?:take|leave) (?:off|out)";
const NO_SHIPPING = new RegExp(
  String.raw`\b(?:(?:${LESS}|don'?t (?:refund|include)|do not (?:refund|include)) ${SHIPPING}|(?:take|leave) ${SHIPPING} (?:off|out))`,
);
const WITH_SHIPPING = new RegExp(String.raw`\b${SHIPPING}\b`);
const REMOVES = new RegExp(String.raw`\b(?:${LESS}|(?:take|leave)(?= .* (?:off|out)$))\b`);
const ADDS = /^(?:and|plus|what about|how about)\b|\b(?:also|too|as well|add|include)\b/;
const AMOUNT = /[$€£¥%]|\d[.,]\d\d\b|\b(?:half|partial|percent|goodwill|dollars?|euros?|pounds?|bucks|usd|eur|gbp)\b/;
const FILLER =
  /\b(?:refund(?:ed)?|reimburse|credit|(?:what|how) about|return|prepare|propose|issue|process|start|create|give|do|please|actually|instead|rather|also|too|as well|add|include|including|make (?:it|that)|change (?:it|that) to|(?:the )?customer(?:'s)?|them|him|her|their|(?:a|the) (?=refund)|can you|could you|ok(?:ay)?|sorry|i meant?|money back|now)\b/g;
const EMPTY =
  /^(?:\W|\b(?:it|this|that|and|but|with|plus|for|of|the|only|just|what (?:they|he|she) (?:asked|wants?))\b)*$/;
const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** The reader's rules do the matching, on the words put as a customer would put them. */
function lookUp(words: string, orders: Orders, usual: Choice | null): MatchOutput {
  const text = `Please refund ${words.replace(/^\W*(?:(?:and|but|plus|for|of)\b\W*)*/, "")}.`;
  const read = (among: Orders) => readWithRules({ subject: "", messages: [{ from: "customer", text }], orders: among });
  const attempts = [orders.filter(({ handle }) => handle === usual?.order), orders].filter(({ length }) => length > 0);
  let question = "";
  for (const among of attempts) {
    const { refund, openQuestions } = read(among);
    question = openQuestions[0] ?? "";
    // Staff who say "the mug" mean one, where a customer would be asked how many.
    const single = among.map((order) => ({
      ...order,
      lines: order.lines.map((line) => ({ ...line, quantity: Math.min(1, line.quantity) })),
    }));
    const found = refund ?? (question.startsWith("How many") ? read(single).refund : null);
    if (found) return { refund: found, problem: null };
  }
  return {
    refund: null,
    problem: question.startsWith("Which order") && orders.length > 1 ? "which_order" : "which_items",
  };
}

function recount(words: string, { order, lines: [line, other] }: Choice, orders: Orders): Choice["lines"] | null {
  const said = /^\W*(?:(?:just|only) )?(\w+)(?: of| only)?\W*$/.exec(words)?.[1] ?? "";
  const left = orders.find(({ handle }) => handle === order)?.lines.find(({ handle }) => handle === line?.line);
  const quantity =
    { both: 2, all: left?.quantity }[said] ?? (/^\d\d?$/.test(said) ? Number(said) : COUNTS.indexOf(said) + 1);
  return line && !other && typeof quantity === "number" && quantity > 0 ? [{ ...line, quantity }] : null;
}

/** The lines that the words ask for, starting from `base` where they describe a change to it. */
function chooseLines(request: string, words: string, base: Choice | null, input: MatchInput): MatchOutput {
  const { orders, proposed } = input;
  const counted = base && recount(words, base, orders);
  if (base && counted) return { refund: { ...base, lines: counted }, problem: null };

  const removes = base && REMOVES.test(words) && EMPTY.test(words.split(REMOVES)[0] ?? "");
  const named = lookUp(
    removes ? words.replace(REMOVES, "").replace(/^.*?(?=\bthe\b)| (?:off|out)$/g, "") : words,
    orders,
    base,
  );
  if (!base || !named.refund || !(removes || (proposed && ADDS.test(request)))) return named;
  if (named.refund.order !== base.order) return { refund: null, problem: "which_order" };
  const { lines } = named.refund;
  const others = base.lines.filter(({ line }) => !lines.some((changed) => changed.line === line));
  return { refund: { ...base, lines: removes ? others : [...others, ...lines] }, problem: null };
}

export function matchWithRules(input: MatchInput): MatchOutput {
  const request = refundClause(input.request);
  if (AMOUNT.test(request)) return { refund: null, problem: "amount" };
  const shipping = NO_SHIPPING.test(request) ? false : WITH_SHIPPING.test(request) || undefined;
  const words = request
    .replace(NO_SHIPPING, "")
    .replace(WITH_SHIPPING, "")
    .replace(/\b(?:a )?full refund\b|\bin full\b|\bfully\b/, "everything")
    .replace(FILLER, "")
    .replace(/\s+/g, " ")
    .replace(/(?:[\s,.!?]|\b(?:and|but|with|plus)\b){1,20}$/, "")
    .trim();
  const base = input.proposed ?? input.asked;

  if (
    EMPTY.test(words.replace(/\b(?:on |from )?order\b|#?\d{3,}/g, "")) &&
    (shipping !== undefined || EMPTY.test(words))
  ) {
    const order = base?.order ?? (input.orders.length === 1 ? input.orders[0]?.handle : undefined);
    const alone = shipping && !ADDS.test(request) && !/\b(?:it|this|with|including)\b/.test(request);
    if (!order) return { refund: null, problem: "which_order" };
    return {
      refund: { order, lines: alone ? [] : (base?.lines ?? []), shipping: shipping ?? base?.shipping ?? false },
      problem: null,
    };
  }
  const { refund, problem } = chooseLines(request, words, base, input);
  return { refund: refund && { ...refund, shipping: shipping ?? refund.shipping }, problem };
}
