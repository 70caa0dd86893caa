import { CATALOGUE, type Product } from "./catalogue";
import { CUSTOMERS } from "./customers";
import type { DemoOrder } from "./types";

const YEN_PER_CENT = 1.5;

function order(
  number: number,
  customer: keyof typeof CUSTOMERS,
  daysAgo: number,
  quantities: Partial<Record<Product, number>>,
  { currency = "USD", shipping = 600, ...rest }: Partial<Pick<DemoOrder, "currency" | "shipping" | "unpaid">> = {},
): DemoOrder {
  const lines = Object.entries(quantities).map(([product, quantity]) => {
    const [title, cents] = CATALOGUE[product as Product];
    return { title, quantity, unitPrice: currency === "JPY" ? cents * YEN_PER_CENT : cents };
  });
  return { number: String(number), email: CUSTOMERS[customer].email, currency, daysAgo, shipping, lines, ...rest };
}

/** Oldest first. Tickets quote these numbers and items, and browser tests rely on their amounts. */
export const DEMO_ORDERS: DemoOrder[] = [
  order(2041, "edith", 140, { dutchOven: 1 }, { shipping: 0 }),
  order(2042, "gus", 96, { knife: 1 }),
  order(2043, "walter", 75, { blanket: 1 }),
  order(2044, "daniel", 62, { kettle: 1 }),
  order(2045, "maya", 48, { doormat: 1, planter: 2 }),
  order(2046, "helen", 44, { dutchOven: 1, spoon: 1 }, { shipping: 0 }),
  order(2047, "ingrid", 39, { bottle: 2 }),
  order(2048, "samir", 24, { hammock: 1 }),
  order(2049, "bev", 21, { slippers: 1, candle: 2 }),
  order(2050, "ruth", 19, { board: 1, skillet: 1 }),
  order(2051, "gus", 18, { skillet: 1, towels: 2 }),
  order(2052, "tomas", 17, { lantern: 1, bottle: 1 }),
  order(2053, "owen", 16, { pepperMill: 1, spoon: 2 }),
  order(2054, "lucia", 15, { planter: 1, shears: 1 }),
  order(2055, "daniel", 14, { grinder: 1 }, { shipping: 0 }),
  order(2056, "haruka", 14, { teapot: 1, napkins: 1 }, { currency: "JPY", shipping: 1800 }),
  order(2057, "ingrid", 13, { tent: 1 }, { shipping: 0 }),
  order(2058, "katrin", 13, { kettle: 1, mug: 2 }, { currency: "EUR", shipping: 900 }),
  order(2059, "victor", 12, { spoon: 1, knife: 1 }),
  order(2060, "bev", 12, { bowl: 1, napkins: 1 }),
  order(2061, "callum", 11, { slippers: 1 }, { currency: "GBP", shipping: 800 }),
  order(2062, "dana", 11, { towels: 1, dutchOven: 1 }, { shipping: 0 }),
  order(2063, "colette", 10, { apron: 1, towels: 1 }),
  order(2064, "leon", 10, { candle: 1, hammock: 1 }),
  order(2065, "priya", 9, { candle: 1, vase: 1, skillet: 1 }),
  order(2066, "tessa", 9, { bottle: 1 }),
  order(2067, "jonah", 9, { chair: 2, lantern: 1 }, { shipping: 0 }),
  order(2068, "mateo", 8, { doormat: 1, shears: 1 }),
  order(2069, "craig", 8, { spoon: 1 }),
  order(2070, "edith", 8, { knife: 1, board: 1, dutchOven: 1 }, { shipping: 0 }),
  order(2071, "felix", 7, { chair: 1 }, { unpaid: true }),
  order(2072, "maya", 5, { mug: 1, towels: 1, teapot: 1 }),
  order(2073, "nora", 4, { vase: 1, candle: 2 }, { currency: "EUR", shipping: 900 }),
  order(2074, "owen", 3, { bowl: 1 }),
  order(2075, "callum", 2, { doormat: 1 }, { currency: "GBP", shipping: 800 }),
  order(2076, "amara", 1, { hammock: 1, lantern: 1 }, { shipping: 0 }),
];
