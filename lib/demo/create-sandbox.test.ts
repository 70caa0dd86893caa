import { expect, test, vi } from "vitest";
import { findSession, removeExpired } from "@/lib/auth/directory";
import { openSession } from "@/lib/auth/sessions";
import { settings } from "@/lib/runtime/settings";
import { after, DAY } from "@/lib/runtime/time";
import { rawSql } from "@/test/database";
import { newShop } from "@/test/shop";
import { createSandbox } from "./create-sandbox";

const count = async (table, { workspaceId }) =>
  (await rawSql(`select 1 from ${table} where workspace_id = $1`, workspaceId)).length;

test("the demo is off once a real workspace exists", async () => {
  await newShop();
  await expect(createSandbox("visitor")).rejects.toMatchObject({ code: "forbidden" });
});

test("a sandbox closes after a day and is then removed whole, while a real workspace stays", async ({
  onTestFinished,
}) => {
  settings().DEMO = true;
  onTestFinished(() => {
    settings().DEMO = undefined;
    vi.useRealTimers();
  });
  const real = await newShop();
  const visitor = await createSandbox("visitor");
  const session = await openSession(visitor);
  expect(await findSession(session)).toMatchObject({ sandbox: true, role: "agent" });
  expect(await count("refunds", visitor)).toBeGreaterThan(0);

  vi.setSystemTime(after(2 * DAY));
  expect(await findSession(session)).toBeNull();
  await removeExpired();
  for (const table of ["tickets", "messages", "orders", "refunds", "audit_events"])
    expect(await count(table, visitor)).toBe(0);
  expect(await count("orders", real.admin)).toBe(1);
});
