import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

export type Database = PgDatabase<PgQueryResultHKT>;

export type Connection = {
  db: Database;
  migrate: (migrationsFolder: string) => Promise<void>;
  /** Runs SQL as the login itself. With no parameters it may hold several statements. For migrating only. */
  executeSql: (text: string, params: unknown[]) => Promise<{ rows: unknown[] }>;
  close: () => Promise<void>;
};

const OPTIONS = { casing: "snake_case" } as const;

// Each driver is loaded on demand: a server on PostgreSQL should not pay for PGlite's WebAssembly.

/** PGlite in this process, in memory when there is no folder. It has no lock of its own: the caller holds one. */
export async function connectEmbedded(folder?: string): Promise<Connection> {
  const { PGlite, types } = await import("@electric-sql/pglite");
  const { drizzle } = await import("drizzle-orm/pglite");
  const { migrate } = await import("drizzle-orm/pglite/migrator");
  // PGlite's own conversions go byte by byte, and would stall the server for seconds over a large mail.
  const client = await PGlite.create({
    dataDir: folder,
    serializers: { [types.BYTEA]: (bytes: Uint8Array) => `\\x${Buffer.from(bytes).toString("hex")}` },
    parsers: { [types.BYTEA]: (hex: string) => Buffer.from(hex.slice(2), "hex") },
  });
  const db = drizzle(client, OPTIONS);
  return {
    db,
    migrate: (migrationsFolder) => migrate(db, { migrationsFolder }),
    executeSql: async (text, params) =>
      params.length > 0 ? client.query(text, params) : { rows: (await client.exec(text)).at(-1)?.rows ?? [] },
    close: () => client.close(),
  };
}

export async function connectPostgres(url: string, connections: number): Promise<Connection> {
  const { default: postgres } = await import("postgres");
  const { drizzle } = await import("drizzle-orm/postgres-js");
  const { migrate } = await import("drizzle-orm/postgres-js/migrator");
  const client = postgres(url, { max: connections, connect_timeout: 10, onnotice: () => {} });
  const db = drizzle(client, OPTIONS);
  return {
    db,
    migrate: (migrationsFolder) => migrate(db, { migrationsFolder }),
    executeSql: async (text, params) => ({ rows: await client.unsafe(text, params as never[]) }),
    close: () => client.end({ timeout: 5 }),
  };
}
