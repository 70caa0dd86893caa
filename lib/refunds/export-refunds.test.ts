import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { isoDate } from "@/lib/runtime/time";
import { rawSql } from "@/test/database";
import { APRON, approve, newShop, ONE_MUG } from "@/test/shop";
import { exportRefunds } from "./export-refunds";
import { refundFilters } from "./list-refunds";

async function download({ admin }, filters = {}) {
  let text = "";
  for await (const chunk of await exportRefunds(admin, refundFilters.parse(filters))) text += chunk;
  return parse(text, { bom: true, columns: true });
}

async function refundedShop() {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  await shop.runJobs();
  return shop;
}

test("filters choose among this workspace's refunds only", async () => {
  await refundedShop();
  const shop = await refundedShop();
  await approve(shop.agent, await shop.propose(ONE_MUG));
  const amounts = async (filters) => (await download(shop, filters)).map((row) => row.Amount);
  const today = isoDate((await shop.rows()).refunds[0].createdAt);
  for (const all of [{}, { q: "1001" }, { q: "Dana@customer.example" }, { provider: "ledger" }, { from: today }]) {
    expect(await amounts(all)).toEqual(["24.00", "38.00"]);
  }
  for (const none of [{ q: "%" }, { provider: "stripe" }, { to: "2001-01-01" }, { from: "2999-01-01" }]) {
    expect(await amounts(none)).toEqual([]);
  }
  expect(await amounts({ status: "succeeded", to: today })).toEqual(["38.00"]);
});

test.each([
  ["=1+1", "'=1+1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["-2+3", "'-2+3"],
  ["a;=1+1", "a;'=1+1"],
  ['a\n"+1', "a\n\"'+1"],
  ['Zoë "Z", A-1', 'Zoë "Z", A-1'],
])("the order number %j stays text in a spreadsheet", async (number, cell) => {
  const shop = await refundedShop();
  await rawSql("update orders set number = $2 where workspace_id = $1", shop.admin.workspaceId, number);
  expect(await download(shop)).toMatchObject([{ Order: cell }]);
});

test("an export longer than one query has every refund once", async () => {
  const shop = await refundedShop();
  const copies = (
    table,
    changes,
    rows,
  ) => `insert into ${table} select (jsonb_populate_record(t, jsonb_build_object(${changes}))).*
    from ${table} t, ${rows} where t.workspace_id = $1`;
  const { workspaceId } = shop.admin;
  await rawSql(
    copies("proposals", "'id', gen_random_uuid(), 'status', 'declined'", "generate_series(1, 1100)"),
    workspaceId,
  );
  const others = "(select id from proposals where workspace_id = $1 and status = 'declined') p";
  await rawSql(copies("refunds", "'id', p.id, 'proposal_id', p.id", others), workspaceId);
  const ids = (await download(shop)).map((row) => row.Refund);
  expect([ids.length, new Set(ids).size]).toEqual([1101, 1101]);
});
