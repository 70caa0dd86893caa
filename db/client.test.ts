import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rootCause } from "@/lib/runtime/log-error";
import { rawSql } from "@/test/database";
import { APRON, approve, newShop } from "@/test/shop";
import { beforeWorkspace, inWorkspace } from "./client";
import { digests, orders, tickets, users } from "./schema";

const failure = (work) =>
  work.then(
    () => "it was allowed",
    (error) => rootCause(error).message,
  );

test("every table forces row-level security", async () => {
  const tables = await rawSql(`select relname, relrowsecurity and relforcerowsecurity as forced
    from pg_class where relkind in ('r', 'p') and relnamespace = 'public'::regnamespace`);
  expect(tables.length).toBeGreaterThan(15);
  expect(tables.filter(({ forced }) => !forced)).toEqual([]);
});

test("every policy of the tenant role compares the workspace", async () => {
  const policies = await rawSql("select tablename, qual from pg_policies where roles <> '{countersign_system}'");
  expect(policies.length).toBeGreaterThan(10);
  expect(policies.filter(({ qual }) => !/^\((workspace_)?id = .*app\.workspace_id/.test(qual))).toEqual([]);
});

test("every foreign key between tenant tables includes the workspace", async () => {
  const keys = await rawSql(`select pg_get_constraintdef(oid) as definition from pg_constraint where contype = 'f'
    and connamespace = 'public'::regnamespace and confrelid not in ('users'::regclass, 'workspaces'::regclass)`);
  expect(keys.length).toBeGreaterThan(10);
  expect(keys.filter(({ definition }) => !definition.startsWith("FOREIGN KEY (workspace_id,"))).toEqual([]);
});

test("a query with no filter sees only its own workspace, also among concurrent transactions", async () => {
  const shops = [await newShop(), await newShop()];
  await Promise.all(
    Array.from({ length: 60 }, async (_, index) => {
      const { agent } = shops[index % 2];
      const rows = await inWorkspace(agent, (tx) => tx.select().from(orders));
      expect(rows.map(({ workspaceId }) => workspaceId)).toEqual([agent.workspaceId]);
    }),
  );
});

test("a row can be neither written into another workspace nor pointed at one", async () => {
  const [ours, theirs] = [await newShop(), await newShop()];
  const digest = {
    ticketId: await theirs.receive({ text: APRON }),
    revision: 1,
    sources: "",
    model: "",
    readAt: new Date(),
  };
  const insert = (row) => failure(inWorkspace(ours.agent, (tx) => tx.insert(digests).values(row)));
  expect(await insert({ ...digest, workspaceId: theirs.agent.workspaceId })).toMatch(/row-level security/);
  expect(await insert(digest)).toMatch(/foreign key/);
});

test("each role is kept from the other's tables", async () => {
  const { admin } = await newShop();
  expect(await failure(inWorkspace(admin, (tx) => tx.select().from(users)))).toMatch(/permission denied/);
  expect(await failure(inWorkspace(admin, (tx) => tx.execute(sql`select data from pgboss.job`)))).toMatch(
    /permission denied/,
  );
  expect(await failure(beforeWorkspace((tx) => tx.select().from(tickets)))).toMatch(/permission denied/);
});

test.each([
  "update audit_events set reason = 'ok'",
  "delete from audit_events",
  "update proposals set payload = '{}'",
  "update proposals set status = 'pending'",
  "update refunds set amount = 1",
  "update orders set email = 'thief@outside.example'",
  "delete from ledger_entries",
])("the database refuses: %s", async (statement) => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  expect(await failure(inWorkspace(shop.admin, (tx) => tx.execute(sql.raw(statement))))).toMatch(
    /permission denied|decided once/,
  );
});
