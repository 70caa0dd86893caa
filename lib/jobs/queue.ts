import "server-only";
import type PgBoss from "pg-boss";
import type { Tx } from "@/db/client";
import type { Actor, System } from "@/lib/auth/actor";

export const QUEUES = {
  "read-ticket": { retryLimit: 3, retryDelay: 5, retryBackoff: true, expireInSeconds: 300 },
  // Each file is stored as it is read, so a retry goes on where the last try stopped.
  "read-files": { retryLimit: 3, retryDelay: 5, retryBackoff: true, expireInSeconds: 900 },
  // Reconciliation takes up whatever these two leave unfinished.
  "execute-refund": { retryLimit: 5, retryDelay: 5, retryBackoff: true, expireInSeconds: 120 },
  "sync-payment": { retryLimit: 5, retryDelay: 5, retryBackoff: true, expireInSeconds: 120 },
  // For a fault of our own. The waits after a mail server's failure are in lib/outbox.
  "send-mail": { retryLimit: 12, retryDelay: 5, retryBackoff: true, expireInSeconds: 180 },
  reconcile: { retryLimit: 0, expireInSeconds: 900 },
  "reconcile-all": { retryLimit: 0 },
  "remove-expired": { retryLimit: 0 },
} as const satisfies Record<string, Omit<PgBoss.Queue, "name">>;

export type TenantQueue = "read-ticket" | "read-files" | "execute-refund" | "sync-payment" | "send-mail" | "reconcile";

/** Ids only. The worker loads the rest inside the workspace, as a system actor. */
export type Job = { workspaceId: string; id: string };

export type Queue = { boss: PgBoss; workers: Map<TenantQueue, string> };

// On globalThis for the same reason as the database connection.
const shared = globalThis as { countersignQueue?: Queue };

export function setQueue(queue: Queue): void {
  shared.countersignQueue = queue;
}

export function queue(): Queue {
  if (!shared.countersignQueue) throw new Error("The job queue is not open. Start the server with `npm start`.");
  return shared.countersignQueue;
}

/** The drivers are set up by drizzle to take JSON and dates as strings. */
export function asDriverParams(values: unknown[] = []): unknown[] {
  return values.map((value) => {
    if (value instanceof Date) return value.toISOString();
    return value !== null && typeof value === "object" && !Array.isArray(value)
      ? JSON.stringify(value)
      : (value ?? null);
  });
}

/** Lets pg-boss run one of its statements in our transaction, on either driver. */
export function bossSql(tx: Tx): PgBoss.Db {
  return {
    async executeSql(sql, values) {
      const query = tx._.session.prepareQuery({ sql, params: asDriverParams(values) }, undefined, undefined, false);
      const result = (await query.execute()) as unknown[] | { rows: unknown[] };
      return Array.isArray(result) ? { rows: result } : result;
    },
  };
}

/** The same actor, whose jobs wait behind all others. One workspace's backlog then delays nobody's new mail. */
export function unhurried(actor: System): System & { unhurried: true } {
  return { ...actor, unhurried: true };
}

/** The jobs commit with the transaction, or not at all. */
export async function enqueue(
  tx: Tx,
  actor: Actor,
  name: TenantQueue,
  ids: string[],
  startAfter?: Date,
): Promise<void> {
  if (ids.length === 0) return;
  const { workspaceId } = actor;
  const priority = "unhurried" in actor ? -1 : 0;
  const jobs = ids.map((id) => ({ name, data: { workspaceId, id } satisfies Job, priority, startAfter }));
  await queue().boss.insert(jobs, { db: bossSql(tx) });
}

/** Call after the commit. It only saves the wait for the next poll. */
export function wake(name: TenantQueue): void {
  const { boss, workers } = queue();
  const worker = workers.get(name);
  if (worker) boss.notifyWorker(worker);
}
