import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { personActor, systemActor } from "@/lib/auth/actor";
import { executeRefund } from "@/lib/refunds/execute-refund";
import { migrate } from "@/lib/runtime/open-storage";
import { listTickets } from "@/lib/tickets/list-tickets";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { owner } from "@/test/database";
import { scratchDatabase } from "@/test/scratch-database";
import { approve } from "@/test/shop";
import { inWorkspace, setConnection } from "./client";
import { connectEmbedded, connectPostgres } from "./connect";
import { ledgerEntries, members, outbox, proposals, refunds } from "./schema";

/** A database with a release's migrations and the rows that its code wrote. */
async function databaseOf({ migrations, tables }) {
  const folder = mkdtempSync(path.join(tmpdir(), "countersign-"));
  cpSync("db/migrations", folder, { recursive: true });
  const journal = JSON.parse(readFileSync("db/migrations/meta/_journal.json", "utf8"));
  writeFileSync(
    path.join(folder, "meta/_journal.json"),
    JSON.stringify({ entries: journal.entries.slice(0, migrations) }),
  );
  const url = await scratchDatabase();
  const connection = await (url ? connectPostgres(url, 1) : connectEmbedded());
  await connection.migrate(folder);
  rmSync(folder, { recursive: true });
  for (const [table, rows] of Object.entries(tables)) {
    const load = `insert into ${table} select * from jsonb_populate_recordset(null::${table}, $1::text::jsonb)`;
    await connection.executeSql(load, [JSON.stringify(rows)]);
  }
  return connection;
}

// Each file holds a paid, a queued and a waiting refund, and a sent and a waiting reply, as that release stored them.
test.each(readdirSync("test/released"))(
  "the data of %s opens whole, and its open work can be finished",
  async (file) => {
    const release = JSON.parse(readFileSync(path.join("test/released", file), "utf8"));
    const connection = await databaseOf(release);
    await migrate(connection);
    setConnection(connection);
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(release.savedAt) });
    onTestFinished(() => {
      vi.useRealTimers();
      setConnection(owner);
      return connection.close();
    });

    for (const [table, rows] of Object.entries(release.tables)) {
      const kept = await connection.executeSql(
        `select from ${table} t, jsonb_array_elements($1::text::jsonb) old where to_jsonb(t) @> old`,
        [JSON.stringify(rows)],
      );
      expect(kept.rows, table).toHaveLength(rows.length);
    }

    const system = systemActor(release.tables.workspaces[0].id);
    const all = (table) => inWorkspace(system, (tx) => tx.select().from(table));
    const admin = personActor((await all(members)).find(({ role }) => role === "admin"));
    const { rows } = await listTickets(admin, { q: "", status: "all", limit: 50 });
    expect(rows.map(({ category }) => category)).toEqual(Array(3).fill("refund_request"));
    for (const { id } of rows) expect((await viewTicket(admin, id)).digestIsCurrent).toBe(true);

    for (const proposal of await all(proposals)) if (proposal.status === "pending") await approve(admin, proposal);
    for (const { id } of await all(refunds)) await executeRefund(system, id);
    const owed = release.tables.proposals.flatMap(({ payload }) => payload.amount ?? []);
    expect(owed).toHaveLength(3);
    expect((await all(ledgerEntries)).map(({ amount }) => amount).sort()).toEqual(owed.sort());
    expect(await all(outbox)).toMatchObject(Array(2).fill({ state: "held", messageId: expect.any(String) }));
  },
);
