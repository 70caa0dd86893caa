import { expect, test } from "vitest";
import { inWorkspace } from "@/db/client";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import { order } from "@/test/samples";
import { APRON, approve, GRINDER, newShop, ONE_MUG } from "@/test/shop";
import { loadRefundCards } from "./refund-cards";

const cardFor = async (viewer, proposal, rules = DEFAULT_RULES) =>
  (await inWorkspace(viewer, (tx) => loadRefundCards(tx, viewer, rules, [proposal])))[0];

const checksOf = ({ state }) =>
  Object.fromEntries(state.policy.checks.map(({ name, passed, figures }) => [name, [passed, figures]]));

test("an escalated card gives each check's figures, and who can approve", async () => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(ONE_MUG));
  const proposal = await shop.propose(GRINDER);
  const card = await cardFor(shop.supervisor, proposal);
  expect(checksOf(card)).toEqual({
    Window: [true, expect.stringMatching(/^30 days, to \d{4}-/)],
    "Left on order": [true, "$289.00 of $357.00"],
    Products: [true, "None excluded"],
    "Requester's limit": [false, "$313.00 of $100.00 an order"],
    "Requester's cap": [true, "$313.00 of $500.00 in 24 h"],
    "Your limit": [true, "$313.00 of $1,000.00 an order"],
    "Your cap": [true, "$289.00 of $5,000.00 in 24 h"],
    "Second person": [true, "Needed: escalated when proposed"],
  });
  expect(card.state.policy.approverRoles).toEqual(["supervisor", "admin"]);
  expect(checksOf(await cardFor(shop.agent, proposal))["Second person"][0]).toBe(false);
});

test("a rule changed since the proposal shows as the check that fails", async () => {
  const shop = await newShop();
  const rules = { ...DEFAULT_RULES, refundWindowDays: 1, excludedProducts: ["Linen Apron"] };
  const card = await cardFor(shop.admin, await shop.propose(APRON), rules);
  expect(card.state.policy.checks.filter(({ passed }) => !passed).map(({ name }) => name)).toEqual([
    "Window",
    "Products",
  ]);
  expect(card.state.policy.approverRoles).toEqual([]);
});

test("a card lists this customer's refunds on other orders, made here or elsewhere, and nobody else's", async () => {
  const shop = await newShop();
  const refunded = { status: "partially_refunded", refunded: 10 };
  await shop.load(
    order({ number: "#2001", daysAgo: 1 }),
    order({ number: "#2002", daysAgo: 2 }),
    order({ number: "#2003", daysAgo: 2, email: "other@customer.example", ...refunded }),
    ...[4, 5, 6, 7].map((daysAgo) => order({ number: `#200${daysAgo}`, daysAgo, ...refunded })),
  );
  await approve(shop.agent, await shop.propose("Please refund the apron from order #2001."));
  await approve(shop.agent, await shop.propose(ONE_MUG));
  const { earlier } = await cardFor(shop.agent, await shop.propose(APRON));
  expect(earlier.orders.map(({ number, total, balance }) => [number, total - balance.left])).toEqual([
    ["#2001", 38_00],
    ["#2004", 10_00],
    ["#2005", 10_00],
  ]);
  expect(earlier.more).toBe(2);
});

test("more cards, requesters and currencies take no more queries", async () => {
  const shop = await newShop();
  const proposals = [];
  for (const [n, currency] of ["USD", "EUR", "GBP"].entries()) {
    await shop.load(order({ number: `#300${n}`, currency }));
    proposals.push(await shop.propose(`Please refund the apron from order #300${n}.`, await shop.hire("agent")));
  }
  const queriesFor = (list) =>
    inWorkspace(shop.admin, async (tx) => {
      let queries = 0;
      tx.session.logger = { logQuery: () => queries++ };
      await loadRefundCards(tx, shop.admin, DEFAULT_RULES, list);
      return queries;
    });
  const forOne = await queriesFor(proposals.slice(0, 1));
  expect(forOne).toBeGreaterThan(0);
  expect(await queriesFor(proposals)).toBe(forOne);
});
