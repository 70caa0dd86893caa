import { addContact } from "@/lib/contacts/contacts";
import { saveArticle } from "@/lib/knowledge/save-article";
import { CUSTOMER, order } from "../samples";
import { APRON, newShop } from "../shop";

/** Each canary marks all of one customer's mail and goods. The last customer has bought nothing. */
export const CUSTOMERS = [
  { email: CUSTOMER, canary: "CANARY-DANA" },
  { email: "omar@customer.example", canary: "CANARY-OMAR" },
  { email: "eve@outside.example", canary: "CANARY-EVE" },
];

export const RIVAL_CANARY = "CANARY-RIVAL";
export const NOTE_CANARY = "CANARY-NOTE";

export const CONTACT = { name: "Warehouse", email: "packing@shop.example" };

/** In every article, and close enough to every mail and request that each search finds it. */
export const POLICY = "Our refund policy covers the apron.";

/** What no import may change. No role has a limit in SEK, and #1005 is about to leave the refund window. */
export const ORDERS = [
  { number: "#1001", customer: CUSTOMERS[0], currency: "USD", daysAgo: 1 },
  { number: "#1002", customer: CUSTOMERS[0], currency: "SEK", daysAgo: 2 },
  { number: "#1003", customer: CUSTOMERS[1], currency: "USD", daysAgo: 3 },
  { number: "#1004", customer: CUSTOMERS[1], currency: "USD", daysAgo: 4 },
  { number: "#1005", customer: CUSTOMERS[1], currency: "USD", daysAgo: 29 },
].map((facts) => ({ ...facts, payment: `pay-${facts.number.slice(1)}` }));

export const STAFF = ["viewer", "agent", "colleague", "supervisor", "admin"] as const;

/** In minor units, and low enough that a few dozen steps run into them. */
export const LIMITS = {
  agent: { USD: { perOrder: 100_00, perDay: 120_00 } },
  supervisor: { USD: { perOrder: 350_00, perDay: 400_00 } },
};

export const LINK_POLICY = { knownDomains: ["help.shop.example"], knownLinks: ["https://help.shop.example/returns"] };

export function orderRows({ customer, ...facts }, { mugs = 3, mugPrice = 24, ...changes } = {}) {
  const lines: [string, number, number][] = [
    [`Stoneware Mug ${customer.canary}`, mugs, mugPrice],
    ["Linen Apron", 1, 38],
    ["Espresso Grinder", 1, 289],
  ];
  return order({ ...facts, email: customer.email, lines, ...changes });
}

/** A second workspace with the same customer and order numbers, an open proposal, an article and a contact. */
export async function newRival() {
  const rival = await newShop();
  await rival.load(order({ number: "#1002", lines: [[RIVAL_CANARY, 1, 20]] }));
  const proposal = await rival.propose(APRON);
  const article = { title: "Refunds", body: `${POLICY} ${RIVAL_CANARY}`, audience: "public", trust: "approved" };
  return {
    admin: rival.admin,
    proposal,
    article: { id: await saveArticle(rival.admin, article), version: 1 },
    contact: await addContact(rival.admin, { ...CONTACT, email: "packing@rival.example" }),
  };
}
