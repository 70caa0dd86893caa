import { index, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { v7 } from "uuid";
import { instant } from "../columns";
import { ROLES, SCOPES } from "../vocabulary";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

/** A login. It belongs to no workspace, and tenant transactions cannot read it. */
export const users = pgTable("users", {
  id: uuid().primaryKey().$defaultFn(v7),
  email: text().notNull().unique(),
  passwordHash: text().notNull(),
});

export const members = pgTable(
  "members",
  {
    ...tenantRow(),
    /** Null for a sandbox's personas, which have no login. */
    userId: uuid().references(() => users.id),
    name: text().notNull(),
    role: text({ enum: ROLES }).notNull(),
  },
  (t) => [tenantKey(t), unique("members_user").on(t.userId, t.workspaceId)],
);

export type Member = typeof members.$inferSelect;

export const sessions = pgTable(
  "sessions",
  {
    ...tenantRow(),
    tokenHash: text().notNull().unique("sessions_token"),
    memberId: uuid().notNull(),
    expiresAt: instant().notNull(),
  },
  (t) => [tenantKey(t), tenantReference("sessions_member", [t.workspaceId, t.memberId], members)],
);

export const apiKeys = pgTable(
  "api_keys",
  {
    ...tenantRow(),
    tokenHash: text().notNull().unique("api_keys_token"),
    memberId: uuid().notNull(),
    scopes: text({ enum: SCOPES }).array().notNull(),
  },
  (t) => [tenantKey(t), tenantReference("api_keys_member", [t.workspaceId, t.memberId], members)],
);

export const setupLinks = pgTable("setup_links", {
  tokenHash: text().primaryKey(),
  expiresAt: instant().notNull(),
});

export const rateLimits = pgTable(
  "rate_limits",
  { key: text().primaryKey(), count: integer().notNull(), expiresAt: instant().notNull() },
  (t) => [index("rate_limits_expiry").on(t.expiresAt)],
);
