import { setConnection } from "@/db/client";
import { type Connection, connectEmbedded, connectPostgres } from "@/db/connect";
import { openQueue } from "@/lib/jobs/open-queue";
import { migrate, migratePostgres } from "@/lib/runtime/open-storage";
import { scratchDatabase } from "./scratch-database";

async function open(): Promise<Connection> {
  const url = await scratchDatabase();
  const connection = await (url ? connectPostgres(url, 10) : connectEmbedded());
  await (url ? migratePostgres(url) : migrate(connection));
  setConnection(connection);
  openQueue();
  return connection;
}

const shared = globalThis as { testConnection?: Promise<Connection> };
shared.testConnection ??= open();

/** The login's own connection, which row-level security does not bind. Tests use it to look, and to tamper. */
export const owner = await shared.testConnection;

export async function rawSql(text: string, ...params: unknown[]) {
  return [...(await owner.executeSql(text, params)).rows] as Record<string, unknown>[];
}
