import "server-only";
import { sql } from "drizzle-orm";
import type { Connection, Database } from "./connect";

export type Tx = Parameters<Parameters<Database["transaction"]>[0]>[0];

// Next.js loads this module once for each bundle, and they must all share the process's one connection.
const shared = globalThis as { countersignConnection?: Connection };

export function setConnection(connection: Connection): void {
  shared.countersignConnection = connection;
}

/**
 * A connection keeps its plans for foreign-key checks until the table is next analyzed. One made for an empty table
 * reads every row of the workspace, so a first backfill would slow with each mail unless plans are renewed.
 */
const TRANSACTIONS_A_PLAN = 40;
let transactions = 0;

function transactionAs<T>(role: string, workspaceId: string, work: (tx: Tx) => Promise<T>): Promise<T> {
  if (!shared.countersignConnection) throw new Error("The database is not open. Start the server with `npm start`.");
  return shared.countersignConnection.db.transaction(async (tx) => {
    // Both settings end with the transaction, so nothing carries over to a pooled connection's next user.
    await tx.execute(
      sql`select set_config('role', ${role}, true), set_config('app.workspace_id', ${workspaceId}, true)`,
    );
    if (++transactions % TRANSACTIONS_A_PLAN === 0) await tx.execute(sql`discard plans`);
    return work(tx);
  });
}

/**
 * The only way to tenant data. Row-level security confines every query in `work` to the actor's workspace.
 * Never nest it, and call no model or provider inside it: the embedded database has one connection.
 */
export function inWorkspace<T>(actor: { workspaceId: string }, work: (tx: Tx) => Promise<T>): Promise<T> {
  return transactionAs("countersign_tenant", actor.workspaceId, work);
}

/** For what comes before a workspace is known. This role sees logins and the queue, and no ticket, order or refund. */
export function beforeWorkspace<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
  return transactionAs("countersign_system", "", work);
}

/** The row of an `insert … returning`, or of a look-up that a foreign key guarantees. */
export function only<T>([row]: T[]): T {
  if (row === undefined) throw new Error("A query that must return a row returned none.");
  return row;
}
