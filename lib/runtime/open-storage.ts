import "server-only";
import { existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { setConnection } from "@/db/client";
import { type Connection, connectEmbedded, connectPostgres } from "@/db/connect";
import { pingDatabase } from "@/lib/auth/directory";
import { migrateQueue, openQueue } from "@/lib/jobs/open-queue";
import { lockDataDir } from "./lock-data-dir";
import { rootCause } from "./log-error";
import { packagePath } from "./package-path";
import { Refusal } from "./refusal";
import type { Settings } from "./settings";

export async function migrate(owner: Connection): Promise<void> {
  await owner.migrate(packagePath("db", "migrations"));
  await migrateQueue(owner);
}

async function openEmbedded(dataDir: string): Promise<Connection> {
  lockDataDir(dataDir);
  const folder = path.join(dataDir, "database");
  if (!existsSync(folder)) {
    // Made aside and then renamed, so that an interrupted first start leaves no half-made database.
    const aside = `${folder}.new`;
    rmSync(aside, { recursive: true, force: true });
    await (await connectEmbedded(aside)).close();
    renameSync(aside, folder);
  }
  const connection = await connectEmbedded(folder).catch(blame("DATA_DIR"));
  await migrate(connection);
  return connection;
}

/** Turns a driver's error into one that names the setting to look at. */
function blame(setting: string): (error: unknown) => never {
  return (cause) => {
    const { message, code } = Object(rootCause(cause));
    throw new Refusal("invalid_input", `The database in ${setting} cannot be used: ${message || code}`, { cause });
  };
}

export async function migratePostgres(url: string): Promise<void> {
  const owner = await connectPostgres(url, 1);
  try {
    // Held until the connection closes, so that two servers starting together migrate in turn.
    await owner.executeSql("select pg_advisory_lock(hashtext('countersign migrations'))", []);
    await migrate(owner);
  } finally {
    await owner.close();
  }
}

/** Opens and migrates the database and the job queue, for the server and the command line alike. */
export async function openStorage({ DATA_DIR, DATABASE_URL, MIGRATION_DATABASE_URL }: Settings): Promise<Connection> {
  if (DATABASE_URL) {
    await migratePostgres(MIGRATION_DATABASE_URL ?? DATABASE_URL).catch(
      blame(MIGRATION_DATABASE_URL ? "MIGRATION_DATABASE_URL" : "DATABASE_URL"),
    );
  }
  const connection = await (DATABASE_URL ? connectPostgres(DATABASE_URL, 10) : openEmbedded(DATA_DIR));
  setConnection(connection);
  await pingDatabase().catch(blame(DATABASE_URL ? "DATABASE_URL" : "DATA_DIR"));
  openQueue();
  return connection;
}
