import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { bytes, instant, json, untrustedText } from "../columns";
import { type ByColumn, fileStyle, mapping, QUESTIONS } from "./import-mapping";
import { tenantKey, tenantReference, tenantRow, workspaceId } from "./workspaces";

const IMPORT_STATES = ["uploading", "mapping", "reading", "checking", "ready", "importing", "done"] as const;

export type ImportState = (typeof IMPORT_STATES)[number];

const count = () => integer().notNull().default(0);

export const imports = pgTable(
  "imports",
  {
    ...tenantRow(),
    /** Null for a file that came through the API. */
    fileName: untrustedText(),
    state: text({ enum: IMPORT_STATES }).notNull(),
    /** The one run that may move the import on. Another takes over by putting its own id here. */
    runId: uuid().notNull(),
    heardAt: instant().notNull().defaultNow(),
    expiresAt: instant().notNull(),
    size: bigint({ mode: "number" }).notNull().default(0),
    /** Bytes while the file is read, and then the row at which the last finished order starts. */
    position: bigint({ mode: "number" }).notNull().default(0),
    encoding: text().notNull(),
    mapping: json(mapping).notNull(),
    style: json(fileStyle),
    /** Why the file as a whole could not be read. */
    problem: text(),
    questions: text({ enum: QUESTIONS }).array().notNull().default([]),
    fileHash: text(),
    lastRow: count(),
    created: count(),
    updated: count(),
    unchanged: count(),
    refused: count(),
  },
  (t) => [tenantKey(t), index("imports_by_expiry").on(t.expiresAt)],
);

export type Import = typeof imports.$inferSelect;

// These rows go with their import, and so with its workspace.
const ofImport = () => ({
  workspaceId: uuid().notNull().default(sql`current_setting('app.workspace_id')::uuid`),
  importId: uuid().notNull(),
});

/** The file as it came, compressed, until its import is confirmed. */
export const importChunks = pgTable(
  "import_chunks",
  { ...ofImport(), start: bigint({ mode: "number" }).notNull(), data: bytes().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.importId, t.start] }),
    tenantReference("import_chunks_import", [t.workspaceId, t.importId], imports).onDelete("cascade"),
  ],
);

/** The file's rows, until they are imported. The key puts an order's rows together, wherever they were in the file. */
export const importRows = pgTable(
  "import_rows",
  {
    ...ofImport(),
    firstRow: integer().notNull(),
    number: integer().notNull(),
    /** On an order's first row only, for its later rows to find. */
    orderKey: text(),
    cells: jsonb().$type<ByColumn<string>>().notNull(),
    continues: boolean().notNull(),
    overflows: boolean().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.importId, t.firstRow, t.number] }),
    tenantReference("import_rows_import", [t.workspaceId, t.importId], imports).onDelete("cascade"),
    index("import_rows_by_order").on(t.workspaceId, t.importId, t.orderKey).where(sql`${t.orderKey} is not null`),
  ],
);

/** The payments that a preview would give out. It writes no order, yet must see when two of them name one payment. */
export const importClaims = pgTable(
  "import_claims",
  { ...ofImport(), payment: text().notNull(), orderNumber: text().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.importId, t.payment] }),
    tenantReference("import_claims_import", [t.workspaceId, t.importId], imports).onDelete("cascade"),
  ],
);

export const importErrors = pgTable(
  "import_errors",
  { ...ofImport(), row: integer().notNull(), message: text().notNull() },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.importId, t.row] }),
    tenantReference("import_errors_import", [t.workspaceId, t.importId], imports).onDelete("cascade"),
  ],
);

export const savedMappings = pgTable(
  "saved_mappings",
  { workspaceId: workspaceId(), headerHash: text().notNull(), mapping: json(mapping).notNull() },
  (t) => [primaryKey({ columns: [t.workspaceId, t.headerHash] })],
);
