import { type Catalog, isPlural, type Product, spend, stemOf, synonymOf } from "./catalog";
import { describeAfter, describeBefore } from "./descriptions";
import { type Count, countAfter, countBefore } from "./quantities";
import { type Token, textOf, wordAt } from "./tokens";
import { ACCESSORIES, DETERMINERS, FAULT_ADJECTIVES, isFunctionWord, isOrdinary } from "./vocabulary";

/** One place where the customer names a product. */
export type Mention = {
  /** Every line, on any of the customer's orders, that the name could mean. */
  products: Product[];
  name: string[];
  /** Stems that describe it: colour, size, price. */
  details: string[];
  /** Words before the name that no title explains, as "tea" is for an Electric Kettle. */
  oddWords: string[];
  count: Count | undefined;
  plural: boolean;
  /** The "cracked" of "the cracked mug". */
  fault: string | undefined;
  /** The order number that its clause, or an earlier clause of the sentence, names. */
  orderNumber?: string;
};

type Name = { products: Product[]; stems: string[]; end: number };

/** The name words that the token at `at` may be, and how many tokens they take: "book shelf", "smartwatch", "bike". */
function readings(tokens: Token[], at: number, catalog: Catalog): { stems: string[]; length: number } | undefined {
  const token = tokens[at];
  if (!token || !/^[\p{L}\p{N}]/u.test(token.word) || isFunctionWord(token.word)) return undefined;
  const next = wordAt(tokens, at + 1);
  const joined = next ? stemOf({ word: token.word + next }) : "";
  if (catalog.byName.has(joined)) return { stems: [joined], length: 2 };
  const stem = stemOf(token);
  const stems = catalog.byName.has(stem) ? [stem] : (catalog.compounds.get(stem) ?? [synonymOf(stem) ?? ""]);
  return catalog.byName.has(stems[0] ?? "") ? { stems, length: 1 } : undefined;
}

/** The longest run of words from one product's name that holds its head noun. */
function nameAt(tokens: Token[], start: number, catalog: Catalog): Name | undefined {
  let best: Name | undefined;
  let products: Product[] | undefined;
  const stems: string[] = [];
  for (let at = start; stems.length < 12; ) {
    if (products && /^(?:of|the)$/.test(wordAt(tokens, at)) && !best) at++;
    const reading = readings(tokens, at, catalog);
    if (!reading || reading.stems.some((stem) => stems.includes(stem))) break;
    products = spend(catalog, products ?? catalog.byName.get(reading.stems[0] ?? "") ?? []).filter((product) =>
      reading.stems.every((stem) => product.name.includes(stem)),
    );
    if (products.length === 0) break;
    stems.push(...reading.stems);
    at += reading.length;
    const headed = products.filter((product) => product.heads.some((head) => stems.includes(head)));
    if (headed.length > 0) best = { products: headed, stems: [...stems], end: at };
  }
  // A bare "watch" may be a Smart Watch or a Wristwatch.
  const others = best?.stems.length === 1 ? catalog.byName.get(synonymOf(best.stems[0] ?? "") ?? "") : undefined;
  return best && others ? { ...best, products: [...new Set([...best.products, ...spend(catalog, others)])] } : best;
}

/** "The blue one", or just "blue" in answer to support: a line picked out by something other than its head noun. */
function standInAt(tokens: Token[], start: number, catalog: Catalog, isAnswer: boolean): Name | undefined {
  const token = tokens[start];
  if (!token || !/^(?:the|)$/.test(wordAt(tokens, start - 1))) return undefined;
  if (token.word !== "MONEY" && !/^\d/.test(token.word) && isOrdinary(token.word)) return undefined;
  const stem = stemOf(token);
  const byVariant = catalog.byVariant.get(stem) ?? [];
  const one = tokens.slice(start + 1, start + 6).findIndex(({ word }) => /^ones?$/.test(word) || isOrdinary(word));
  const end = start + 1 + one;
  const said = one >= 0 && /^ones?$/.test(wordAt(tokens, end));
  const alone = isAnswer && tokens.length <= 4 && start <= 1 && !/^\d{1,2}$/.test(stem);
  if (!said && !alone) return undefined;
  const products = spend(catalog, [...byVariant, ...(said ? (catalog.byName.get(stem) ?? []) : [])]);
  return products.length > 0 ? { products, stems: [], end: said ? end + 1 : start + 1 } : undefined;
}

/** True for the "laptop" of "laptop sleeve" or "laptop backpack". */
function onlyDescribes(tokens: Token[], name: Name, catalog: Catalog): boolean {
  const next = tokens[name.end];
  const following = nameAt(tokens, name.end, catalog);
  if (!next || !following) return !!next && !next.startsLine && ACCESSORIES.has(next.word);
  if (following.products.some((product) => name.stems.every((stem) => product.variant.has(stem)))) return true;
  return name.stems.length === 1 && !next.startsLine;
}

/** "My phone is 555-0134", "by phone" and "sent from my tablet" say how to reach the customer. */
function isContact(tokens: Token[], at: number): boolean {
  const before = textOf(tokens.slice(Math.max(0, at - 4), at));
  return (
    /\b(?:by|via|(?:sent|writing|typing|typed)(?: this)? (?:from|on) my|(?:call|ring|text|(?:reach|call|text) me (?:on|at)) my)$/.test(
      before,
    ) || /^phone (?:(?:is|no|at|on|and|[:(-]) ){0,3}\d[\d )-]{6}/.test(textOf(tokens.slice(at, at + 9)))
  );
}

/** Replaces each product the customer names, with the words that describe and count it, by one ITEM token. */
export function markMentions(tokens: Token[], catalog: Catalog, isAnswer: boolean): Token[] {
  const marked: Token[] = [];
  const startsName = (at: number): boolean => nameAt(tokens, at, catalog) !== undefined;
  for (let at = 0; at < tokens.length; ) {
    const name = nameAt(tokens, at, catalog) ?? standInAt(tokens, at, catalog, isAnswer);
    const isVerb = /^(?:i|we|you|will|can)$/.test(wordAt(tokens, at - 1));
    const isWord = name?.end === at + 1 && isOrdinary(wordAt(tokens, at)) && !DETERMINERS.has(wordAt(tokens, at - 1));
    if (
      !name ||
      isVerb ||
      isWord ||
      isContact(tokens, at) ||
      (name.stems.length > 0 && onlyDescribes(tokens, name, catalog))
    ) {
      marked.push(...tokens.slice(at, ++at));
      continue;
    }
    const before = describeBefore(marked, name.products);
    marked.length -= before.tokens.length;
    const counted = countBefore(marked);
    marked.length -= counted.length;
    const end = describeAfter(tokens, name.end, name.products, startsName);
    const trailing = countAfter(tokens, name.end, end);
    const own = name.stems.length === 0 ? tokens.slice(at, name.end) : [];
    const described = [...before.tokens, ...own, ...tokens.slice(name.end, end)];
    const mention: Mention = {
      products: name.products,
      name: name.stems,
      details: trailing.isAll ? before.tokens.map(stemOf) : described.map(stemOf),
      oddWords: before.oddWords,
      count: trailing.count ?? counted.count,
      plural: isPlural(wordAt(tokens, name.end - 1)),
      fault: described.find(({ word }) => FAULT_ADJECTIVES.has(word))?.word,
    };
    marked.push({ word: "ITEM", mentions: [mention] });
    at = trailing.end;
  }
  return marked;
}
