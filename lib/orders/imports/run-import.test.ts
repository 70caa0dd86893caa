import { v7 } from "uuid";
import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { removeExpired } from "@/lib/auth/directory";
import { importOrders } from "@/lib/orders/import-orders";
import { after, DAY } from "@/lib/runtime/time";
import { rawSql } from "@/test/database";
import { CUSTOMER, csv, order } from "@/test/samples";
import { newShop } from "@/test/shop";
import { chooseEncoding, chooseMapping, finishUpload } from "./choose-reading";
import { confirmImport } from "./confirm-import";
import { discardImport } from "./discard-import";
import { listErrors, listImports, loadImport } from "./load-imports";
import { resumeImport, runImport } from "./run-import";
import { appendToFile, openImport } from "./stored-file";

const anotherRun = (actor) => ({ ...actor, runId: v7() });

async function run(admin, start) {
  const actor = anotherRun(admin);
  const held = await start(actor);
  await runImport(actor, held);
  return loadImport(admin, held.id);
}

async function open(admin) {
  const id = v7();
  await openImport(admin, { id, fileName: untrusted("orders.csv"), encoding: "utf-8", mapping: {} });
  return id;
}

async function upload({ admin }, file) {
  const id = await open(admin);
  await appendToFile(admin, id, 0, Buffer.from(file));
  return run(admin, (actor) => finishUpload(actor, id));
}

const confirm = ({ admin }, { id, runId }) => run(admin, (actor) => confirmImport(actor, id, runId));
const counts = ({ created, updated, unchanged, refused }) => ({ created, updated, unchanged, refused });
const many = (length) => Array.from({ length }, (_, n) => order({ number: `#${2000 + n}` }));

async function leftovers({ admin }) {
  const selects = ["chunks", "rows", "claims"].map(
    (name) => `select '${name}' as kind from import_${name} where workspace_id = $1`,
  );
  return (await rawSql(selects.join(" union "), admin.workspaceId)).map(({ kind }) => kind).sort();
}

const FOREIGN = `Ref,Buyer,When,Sum\n#1001,${CUSTOMER},${after(-3 * DAY).toISOString()},381\nA-2,,2025-01-31,5`;
const MAPPING = {
  currency: "USD",
  status: "paid",
  columns: { Name: "Ref", Email: "Buyer", "Created at": "When", Total: "Sum", "Lineitem price": null },
};

test("a preview writes no order, and says exactly what the import then does", async () => {
  const shop = await newShop();
  const before = (await shop.rows()).orders;
  // The second claim on the payment is in a later batch than the first.
  const last = [order({ number: "#9", payment: "pay-2000" }), order({ number: "#10", currency: "???" })];
  const preview = await upload(shop, csv(order({ refunded: 5 }), ...many(200), ...last));
  const errors = () => listErrors(shop.admin, preview.id, { after: 0, limit: 10 });
  const foreseen = await errors();
  expect(preview).toMatchObject({ state: "ready", created: 200, updated: 1, unchanged: 0, refused: 2 });
  expect((await shop.rows()).orders).toEqual(before);

  expect(await confirm(shop, preview)).toMatchObject({ state: "done", ...counts(preview) });
  expect(await errors()).toEqual(foreseen);
  expect((await shop.rows()).orders).toHaveLength(201);
  expect(await leftovers(shop)).toEqual([]);
  await expect(confirm(shop, preview)).rejects.toMatchObject({ code: "conflict" });
});

test("orders come out whole when their rows are chunks and batches apart, however the body is cut", async () => {
  const lines = Array.from({ length: 12 }, (_, n) => [`Café ${n} ${"é".repeat(40)}`, 1, n + 1]);
  const rows = Array.from({ length: 250 }, (_, n) => order({ number: `#${2000 + n}`, lines }).split("\n"));
  const file = Buffer.from(csv(...lines.flatMap((_, line) => rows.map((own) => own[11 - line]))));
  async function* pieces() {
    for (let start = 0; start < file.length; start += 1001) yield file.subarray(start, start + 1001);
  }

  const shop = await newShop();
  expect(await importOrders(shop.admin, pieces())).toMatchObject({ created: 250, errors: [] });
  const money = ({ number, total, lines }) => [number, total, lines.map(({ paid }) => paid)];
  const prices = lines.map(([, , price]) => price * 100).toReversed();
  const stored = (await shop.rows()).orders.slice(1);
  expect(stored.map(money)).toEqual(rows.map((_, n) => [`#${2000 + n}`, 8400, prices]));
});

test("an order of thousands of rows is refused by name, and its neighbours come in", async () => {
  const shop = await newShop();
  const huge = order({ number: "#7", lines: Array(2500).fill(["Mug", 1, 1]) });
  expect(await shop.load(order({ number: "#6" }), huge, order({ number: "#8" }))).toMatchObject({
    created: 2,
    errors: [{ row: 5, message: expect.stringMatching(/"#7" has more than 250 lines/) }],
  });
});

test("an import that fails part-way goes on from where it stood, and the old run can do no more", async ({
  onTestFinished,
}) => {
  const shop = await newShop();
  const preview = await upload(shop, csv(...many(400)));
  const repair = () => rawSql("alter table orders drop constraint if exists broken");
  onTestFinished(repair);
  await rawSql(
    `alter table orders add constraint broken check (workspace_id <> '${shop.admin.workspaceId}' or number <> '#2300') not valid`,
  );
  const first = anotherRun(shop.admin);
  const held = await confirmImport(first, preview.id, preview.runId);
  await expect(runImport(first, held)).rejects.toThrow();
  const written = (await shop.rows()).orders.length - 1;
  expect(written).toBeGreaterThan(0);
  await repair();

  const second = anotherRun(shop.admin);
  const resumed = await resumeImport(second, preview.id);
  await runImport(first, held);
  expect(await loadImport(shop.admin, preview.id)).toMatchObject({ state: "importing", created: written });
  await runImport(second, resumed);
  expect(await loadImport(shop.admin, preview.id)).toMatchObject({ state: "done", created: 400, unchanged: 0 });
  expect((await shop.rows()).orders).toHaveLength(401);
});

test("a body that breaks off, or a file that is bad at its end, imports nothing and leaves nothing", async () => {
  const shop = await newShop();
  async function* broken() {
    yield Buffer.from(csv(...many(3)) + "\n".repeat(2 ** 20));
    throw new Error("aborted");
  }
  await expect(importOrders(shop.admin, broken())).rejects.toThrow("aborted");
  await expect(shop.load(...many(3), '#9,"open')).rejects.toThrow("quotation mark");
  expect((await shop.rows()).orders).toHaveLength(1);
  expect(await leftovers(shop)).toEqual([]);
});

test("a part that does not follow on from the last is refused", async () => {
  const { admin } = await newShop();
  const id = await open(admin);
  await appendToFile(admin, id, 0, Buffer.from("Name"));
  for (const start of [0, 5]) await expect(appendToFile(admin, id, start, Buffer.from(","))).rejects.toThrow("missing");
  await expect(appendToFile(admin, id, 2 ** 31, Buffer.from(","))).rejects.toMatchObject({ code: "too_large" });
});

test("a mapping is remembered once used, for this workspace and these columns", async () => {
  const [shop, other] = [await newShop(), await newShop()];
  const saved = ({ admin }) => importOrders(admin, Buffer.from(FOREIGN), { mapping: "saved" });
  const { id, state } = await upload(shop, FOREIGN);
  expect(state).toBe("mapping");
  await confirm(shop, await run(shop.admin, (actor) => chooseMapping(actor, id, MAPPING)));

  expect(await upload(shop, "SUM,ref,buyer,when\n5,A-3,,2025-01-31")).toMatchObject({ state: "ready", created: 1 });
  expect(await saved(shop)).toMatchObject({ unchanged: 2 });
  await expect(importOrders(shop.admin, Buffer.from(FOREIGN))).rejects.toThrow("lacks");
  expect(await upload(other, FOREIGN)).toMatchObject({ state: "mapping" });
  await expect(saved(other)).rejects.toThrow("No mapping is saved");
});

test("a file with no line prices leaves an order's known lines alone", async () => {
  const shop = await newShop();
  const [before] = (await shop.rows()).orders;
  expect(await importOrders(shop.admin, Buffer.from(FOREIGN), { mapping: MAPPING })).toMatchObject({ unchanged: 1 });
  expect((await shop.rows()).orders[0]).toEqual(before);
});

test("a preview asks for the encoding, and cannot be confirmed once it has been replaced", async () => {
  const shop = await newShop();
  const stale = await upload(shop, Buffer.from(csv(order({ number: "#2", lines: [["Café", 1, 5]] })), "latin1"));
  expect(stale).toMatchObject({ refused: 1, questions: ["encoding"] });
  const fresh = await run(shop.admin, (actor) => chooseEncoding(actor, stale.id, "windows-1252"));
  expect(fresh).toMatchObject({ created: 1, refused: 0, questions: [] });
  await expect(confirm(shop, stale)).rejects.toMatchObject({ code: "conflict" });
});

test("a stored file goes when it is discarded, when it expires, and with its sandbox", async () => {
  const shops = [await newShop(), await newShop(), await newShop({ sandbox: true }), await newShop()];
  const files = await Promise.all(shops.map((shop) => upload(shop, csv(...many(1)))));
  await expect(discardImport(shops[0].admin, files[3].id)).rejects.toMatchObject({ code: "not_found" });
  await discardImport(shops[0].admin, files[0].id);
  await rawSql("update imports set expires_at = now() - interval '1 minute' where id = $1", files[1].id);
  await rawSql(
    "update workspaces set sandbox_until = now() - interval '1 minute' where id = $1",
    shops[2].admin.workspaceId,
  );
  await removeExpired();
  expect(await Promise.all(shops.map(leftovers))).toEqual([[], [], [], ["chunks", "claims", "rows"]]);
  expect(await listImports(shops[1].admin)).toMatchObject([{ state: "done" }]);
});

test("a preview counts the orders whose figures do not add up", async () => {
  const off = order({ number: "#2" }).replace(",381,", ",300,");
  expect(await upload(await newShop(), csv(off, ...many(1)))).toMatchObject({ created: 2, style: { unreconciled: 1 } });
});

test("a sandbox has little room for rows, errors and unfinished imports", async () => {
  const shop = await newShop({ sandbox: true });
  const { refused, errors } = await shop.load(...Array.from({ length: 300 }, (_, n) => `#${n}`));
  expect([refused, errors.length]).toEqual([300, 200]);
  const late = csv("\n".repeat(4800), order());
  expect(await upload(shop, late)).toMatchObject({ state: "mapping", problem: expect.stringContaining("5,000 rows") });
  expect(await leftovers(shop)).toEqual(["chunks"]);

  for (let n = 0; n < 4; n++) await open(shop.admin);
  await expect(open(shop.admin)).rejects.toThrow("Discard one");
});

test("in a sandbox, mapping a file again counts as an upload", async () => {
  const shop = await newShop({ sandbox: true });
  const { id } = await upload(shop, FOREIGN);
  for (let n = 0; n < 20; n++) await chooseEncoding(shop.admin, id, "utf-8");
  await expect(chooseMapping(shop.admin, id, MAPPING)).rejects.toMatchObject({ code: "rate_limited" });
});
