import { expect, test } from "vitest";
import { ROLES } from "@/db/vocabulary";
import { roleHolds } from "./permissions";

test.each([
  ["order:import", ["admin"]],
  ["workspace:manage", ["admin"]],
  ["audit:read", ["supervisor", "admin"]],
])("%s is held by %j only", (permission, roles) => {
  expect(ROLES.filter((role) => roleHolds(role, permission))).toEqual(roles);
});
