import "server-only";
import PgBoss from "pg-boss";
import { beforeWorkspace } from "@/db/client";
import type { Connection } from "@/db/connect";
import { logError } from "@/lib/runtime/log-error";
import { asDriverParams, bossSql, QUEUES, setQueue } from "./queue";

// A tenant transaction can add a job and can read none, since jobs name other workspaces.
const GRANTS = `
  grant usage on schema pgboss to countersign_tenant, countersign_system;
  grant select on pgboss.queue to countersign_tenant;
  grant insert, select (id) on pgboss.job to countersign_tenant;
  grant select, insert, update, delete on all tables in schema pgboss to countersign_system`;

/** Creates or upgrades pg-boss's tables. It needs the login that owns the database. */
export async function migrateQueue(owner: Connection): Promise<void> {
  const db: PgBoss.Db = { executeSql: (text, values) => owner.executeSql(text, asDriverParams(values)) };
  const boss = await new PgBoss({ db, supervise: false, schedule: false }).start();
  // pg-boss would make its scheduler's queue at start, which the serving role may not do.
  await boss.createQueue("__pgboss__send-it");
  for (const [name, options] of Object.entries(QUEUES)) {
    await boss.createQueue(name, { name, ...options });
    // A queue that an earlier version made would keep its old options.
    await boss.updateQueue(name, { name, ...options });
  }
  await boss.stop({ graceful: false });
  await owner.executeSql(GRANTS, []);
}

/** pg-boss's upkeep comes as `BEGIN; …; COMMIT;`. It is in our transaction already, which takes one statement at a time. */
async function runStatements(db: PgBoss.Db, text: string, values: unknown[]): ReturnType<PgBoss.Db["executeSql"]> {
  const script = /^\s*BEGIN;(.*);\s*COMMIT;\s*$/s.exec(text)?.[1];
  if (script === undefined) return db.executeSql(text, values);
  for (const statement of script.split(";")) await db.executeSql(statement, []);
  return { rows: [] };
}

/** Ready to take jobs. Nothing runs them until `startWorkers`. */
export function openQueue(): void {
  const db: PgBoss.Db = {
    executeSql: (text, values) => beforeWorkspace((tx) => runStatements(bossSql(tx), text, values)),
  };
  const boss = new PgBoss({ db, migrate: false, maintenanceIntervalSeconds: 30 });
  boss.on("error", (error) => logError("job queue", error));
  setQueue({ boss, workers: new Map() });
}
