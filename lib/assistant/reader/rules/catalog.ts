import { stemmer } from "stemmer";
import type { ReaderInput } from "@/lib/assistant/reader/reader-contract";
import { amountIn, type Token, tokenize } from "./tokens";
import { isFunctionWord, wordSet } from "./vocabulary";

export type Order = ReaderInput["orders"][number];

/** An order line, with its title taken apart into stems: "Water Bottle - blue" has a name and a variant. */
export type Product = {
  order: Order;
  line: Order["lines"][number];
  price: number;
  name: string[];
  /** The words of the name that can stand for it alone: "bottle", but not "water". */
  heads: string[];
  variant: ReadonlySet<string>;
  /** "Boots" is one item, so the plural says nothing about how many. */
  pluralName: boolean;
};

export type Catalog = {
  byName: Map<string, Product[]>;
  byVariant: Map<string, Product[]>;
  /** "smartwatch" for a title that has "Smart Watch". */
  compounds: Map<string, string[]>;
  /** Products left to compare. Hostile text and a huge catalog would otherwise multiply. */
  budget: number;
};

const VAGUE_HEADS = new Set(Array.from(wordSet("set kit pack bundle pair cleaner machine puzzle edition"), stemmer));

const SYNONYMS = new Map(
  Object.entries({
    bike: "bicycle",
    tee: "shirt",
    maker: "machine",
    phone: "smartphone",
    watch: "wristwatch",
    shelf: "bookshelf",
    shelves: "bookshelf",
    bookcase: "bookshelf",
    buds: "earbuds",
    earphones: "earbuds",
    shades: "sunglasses",
    glasses: "sunglasses",
    trainers: "sneakers",
    shoes: "sneakers",
    suitcase: "luggage",
    rucksack: "backpack",
    board: "snowboard",
    fragrance: "perfume",
  }).map(([word, meaning]) => [stemmer(word), stemmer(meaning)]),
);

export function synonymOf(stem: string): string | undefined {
  return SYNONYMS.get(stem);
}

/** Verb forms stay whole, so that "watching" is not a watch. */
export function stemOf({ word, raw }: Token): string {
  if (word === "MONEY") return `$${amountIn(raw ?? "")}`;
  return /^[a-z]{3,}$/.test(word) && !/(?:ing|ed)s?$/.test(word) ? stemmer(word) : word.replace(/(?<=ing|ed)s$/, "");
}

export function isPlural(word: string): boolean {
  return /[^su]s$/.test(word);
}

function isContent({ word }: Token): boolean {
  return /^[\p{L}\p{N}]/u.test(word) && word !== "and" && (word.length === 1 || !isFunctionWord(word));
}

function toProduct(order: Order, line: Product["line"]): Product {
  const tokens = tokenize(line.title.slice(0, 200));
  const cut = tokens.findIndex(({ word }, index) => index > 0 && /^(?:[-(:,/]|with|for|in)$/.test(word));
  const named = tokens.slice(0, cut < 0 ? undefined : cut).filter(isContent);
  const name = named.map(stemOf);
  const nouns = named.filter(({ word }) => /^\p{Ll}{3}|^\p{Lo}/u.test(word));
  const heads = (nouns.length > 0 ? nouns : named).slice(-2).map(stemOf);
  return {
    order,
    line,
    price: amountIn(line.price),
    name,
    heads: VAGUE_HEADS.has(heads.at(-1) ?? "") ? heads : heads.slice(-1),
    variant: new Set(cut < 0 ? [] : tokens.slice(cut).filter(isContent).map(stemOf)),
    pluralName: isPlural(nouns.at(-1)?.word ?? ""),
  };
}

function index(map: Map<string, Product[]>, stems: Iterable<string>, product: Product): void {
  for (const stem of new Set(stems)) {
    const products = map.get(stem);
    if (products) products.push(product);
    else map.set(stem, [product]);
  }
}

export function buildCatalog(orders: Order[]): Catalog {
  const catalog: Catalog = { byName: new Map(), byVariant: new Map(), compounds: new Map(), budget: 200_000 };
  for (const product of orders.flatMap((order) => order.lines.map((line) => toProduct(order, line)))) {
    index(catalog.byName, product.name, product);
    index(catalog.byVariant, product.variant, product);
    const pair = product.name.slice(-2);
    if (pair.length === 2) catalog.compounds.set(stemmer(pair.join("")), pair);
  }
  return catalog;
}

/** Every comparison of text with products goes through here. Once the budget is spent, nothing matches. */
export function spend(catalog: Catalog, products: Product[]): Product[] {
  catalog.budget -= products.length;
  return catalog.budget < 0 ? [] : products;
}
