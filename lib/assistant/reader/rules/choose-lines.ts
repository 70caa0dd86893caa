import { type Order, type Product, stemOf } from "./catalog";
import type { Doubt } from "./choose-order";
import type { Mention } from "./mentions";
import type { Count } from "./quantities";
import { COLOURS, MATERIALS, SIZES } from "./vocabulary";
import type { Wishes } from "./wishes";

export type Chosen = Map<Product["line"], number>;

const KINDS = [COLOURS, SIZES, MATERIALS].map((words) => new Set(Array.from(words, (word) => stemOf({ word }))));
const IS_OF_KIND: ((stem: string) => boolean)[] = [
  ...KINDS.map((kind) => (stem: string) => kind.has(stem)),
  (stem) => /^\d/.test(stem),
  (stem) => stem.startsWith("$"),
];

/** "The red mug" is not "Mug - Blue", and "the tea kettle" is not an Electric Kettle. */
function contradicts(mention: Mention, product: Product): boolean {
  const title = [...product.name, ...product.variant];
  const partlyNamed = mention.name.length > 0 && product.name.some((stem) => !mention.name.includes(stem));
  if (partlyNamed && mention.oddWords.some((stem) => !title.includes(stem))) return true;
  return IS_OF_KIND.some((isOfKind) => {
    const said = mention.details.filter(isOfKind);
    return said.length > 0 && title.some(isOfKind) && !said.some((stem) => title.includes(stem));
  });
}

function closeness(mention: Mention, product: Product): number {
  const details = new Set(mention.details);
  const matched = [...details].filter((stem) => product.variant.has(stem) || product.name.includes(stem));
  const repeated =
    mention.name.length > 0 && product.variant.size > 0 && [...product.variant].every((stem) => details.has(stem));
  return matched.length + (details.has(`$${product.price}`) ? 2 : 0) + (repeated ? 0.5 : 0);
}

/** The lines among `products` that the mention fits best. */
export function matchingProducts(mention: Mention, products: Product[]): Product[] {
  const scored = products
    .filter((product) => !contradicts(mention, product))
    .map((product) => ({ product, score: closeness(mention, product) }));
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored.filter(({ score }) => score === best).map(({ product }) => product);
}

export function linesOn(order: Order, mention: Mention): Product[] {
  return matchingProducts(
    mention,
    mention.products.filter((product) => product.order === order),
  );
}

function howMany(mention: Mention, products: Product[], counts: Count[]): Count {
  const bought = products.reduce((sum, { line }) => sum + line.quantity, 0);
  const [count, another] = new Set(counts);
  if (bought === 1) return mention.count === "some" ? 1 : (mention.count ?? 1);
  if (count !== undefined)
    return another === undefined && (mention.count === undefined || mention.count === bought || mention.count === count)
      ? count
      : "some";
  if (mention.count !== undefined) return mention.count;
  if (mention.plural && !products.some(({ pluralName }) => pluralName)) return "all";
  return bought === products.length ? 1 : "some";
}

function take(mention: Mention, products: Product[], counts: Count[]): Chosen | Doubt {
  const [first] = products;
  if (!first) return { question: "An item that the customer asks about is not on this order. Which item is meant?" };
  const bought = products.reduce((sum, { line }) => sum + line.quantity, 0);
  const count = howMany(mention, products, counts);
  const alike = products.every(({ line }) => line.title === first.line.title && line.price === first.line.price);
  let left = count === "all" ? bought : count;
  if (!alike && left !== bought)
    return { question: `Several lines could be meant, such as ${first.line.title}. Which one?` };
  if (left === "some" || left < 1)
    return { question: `How many of the ${bought} × ${first.line.title} should be refunded?` };
  if (left > bought)
    return {
      question: `The customer asks for ${left} × ${first.line.title} but bought ${bought}. How many are meant?`,
    };
  const chosen: Chosen = new Map();
  for (const { line } of products) {
    const quantity = Math.min(left, line.quantity);
    if (quantity > 0) chosen.set(line, quantity);
    left -= quantity;
  }
  return chosen;
}

/** The units that the customer named. An item named twice is one item, and the clearer naming decides. */
export function chooseLines(order: Order, wishes: Wishes): Chosen | Doubt {
  const results = wishes.wanted.map((mention) => {
    const products = linesOn(order, mention);
    return { mention, products, taken: take(mention, products, wishes.counts) };
  });
  const chosen: Chosen = new Map();
  for (const { taken } of results) {
    if ("question" in taken) continue;
    for (const [line, quantity] of taken) {
      if ((chosen.get(line) ?? quantity) !== quantity)
        return { question: `How many of ${line.title} should be refunded?` };
      chosen.set(line, quantity);
    }
  }
  for (const { mention, products, taken } of results) {
    const restates =
      mention.count === undefined && mention.details.length === 0 && products.some(({ line }) => chosen.has(line));
    if ("question" in taken && !restates) return taken;
  }
  return chosen;
}
