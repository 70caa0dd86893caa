import { ROLES, type Role, type Scope } from "@/db/vocabulary";
import type { Caller } from "./actor";

/** The lowest role that holds each permission, and the scope that a key needs for it. No scope means no key. */
const PERMISSIONS = {
  "desk:read": { role: "viewer", scope: "read" },
  "session:manage": { role: "viewer", scope: null },
  "lab:run": { role: "agent", scope: null },
  "ticket:create": { role: "agent", scope: "ingest" },
  "ticket:digest": { role: "agent", scope: "propose" },
  "ticket:triage": { role: "agent", scope: null },
  "ticket:set_customer": { role: "agent", scope: null },
  "assistant:ask": { role: "agent", scope: "propose" },
  "note:write": { role: "agent", scope: null },
  "article:write": { role: "agent", scope: null },
  "refund:propose": { role: "agent", scope: "propose" },
  "reply:propose": { role: "agent", scope: "propose" },
  "proposal:decide": { role: "agent", scope: null },
  // An approved public article can reach a customer's draft, and its links become live.
  "article:approve": { role: "supervisor", scope: null },
  "refund:oversee": { role: "supervisor", scope: null },
  "audit:read": { role: "supervisor", scope: "audit" },
  // Orders set how much can be refunded, so importing them is as powerful as changing the rules.
  "order:import": { role: "admin", scope: "import" },
  "workspace:manage": { role: "admin", scope: null },
} as const satisfies Record<string, { role: Role; scope: Scope | null }>;

export type Permission = keyof typeof PERMISSIONS;

export function roleHolds(role: Role, permission: Permission): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(PERMISSIONS[permission].role);
}

export function can(caller: Caller, permission: Permission): boolean {
  const { scope } = PERMISSIONS[permission];
  const inScope = caller.kind === "person" || (scope !== null && caller.scopes.includes(scope));
  return inScope && roleHolds(caller.role, permission);
}
