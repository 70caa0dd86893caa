import { sql } from "drizzle-orm";
import { type AnyPgColumn, foreignKey, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { v7 } from "uuid";
import { z } from "zod";
import { instant, json } from "../columns";

const limit = z.object({ perOrder: z.int(), perDay: z.int() });
const limitsByCurrency = z.record(z.string(), limit);

const rules = z.object({
  refundWindowDays: z.int(),
  proposalLifetimeHours: z.int(),
  secondApprover: z.boolean(),
  limits: z.object({ agent: limitsByCurrency, supervisor: limitsByCurrency }),
  /** Titles and SKUs, as the admin typed them. */
  excludedProducts: z.array(z.string()).default([]),
});

export type Limit = z.infer<typeof limit>;
export type Rules = z.infer<typeof rules>;

export const PROVIDERS = ["gmail", "microsoft", "fastmail", "other"] as const;

/** The mail server whose Authentication-Results header is believed. `server` names it when the provider is `other`. */
const receiver = z.object({ provider: z.enum(PROVIDERS), server: z.string(), coversApi: z.boolean() });

export type Receiver = z.infer<typeof receiver>;

export const workspaces = pgTable("workspaces", {
  id: uuid().primaryKey(),
  name: text().notNull(),
  rules: json(rules).notNull(),
  knownDomains: text().array().notNull().default([]),
  knownLinks: text().array().notNull().default([]),
  receiver: json(receiver),
  /** Null means as many as the operator allows. */
  dailyTokens: integer(),
  /** Set on a sandbox, which is deleted after this time. */
  sandboxUntil: instant(),
  createdAt: instant().notNull().defaultNow(),
});

export type Workspace = typeof workspaces.$inferSelect;

/** Filled in from the transaction, so code never names a workspace when it writes. */
export const workspaceId = () =>
  uuid()
    .notNull()
    .default(sql`current_setting('app.workspace_id')::uuid`)
    .references(() => workspaces.id, { onDelete: "cascade" });

/** Ids are UUIDv7, so ordering by id is ordering by time. */
export const tenantRow = () => ({
  workspaceId: workspaceId(),
  id: uuid().notNull().$defaultFn(v7),
  createdAt: instant().notNull().defaultNow(),
});

type TenantTable = { workspaceId: AnyPgColumn; id: AnyPgColumn };

export const tenantKey = (table: TenantTable) => primaryKey({ columns: [table.workspaceId, table.id] });

/** Foreign keys are checked without row-level security, so each one has to include the workspace. */
export const tenantReference = (name: string, from: [workspace: AnyPgColumn, id: AnyPgColumn], to: TenantTable) =>
  foreignKey({ name, columns: from, foreignColumns: [to.workspaceId, to.id] });
