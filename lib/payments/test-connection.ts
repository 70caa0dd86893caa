import "server-only";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { found } from "@/lib/runtime/refusal";
import { connectedAccount } from "./accounts";
import { checkKey } from "./check-key";
import { stripeFor } from "./stripe-client";

export async function testConnection(admin: Person): Promise<void> {
  const account = found(await inWorkspace(admin, connectedAccount), "connection");
  await checkKey(await stripeFor(account));
  await inWorkspace(admin, (tx) =>
    record(tx, admin, { tool: "test_stripe", target: `account:${account.id}`, decision: "succeeded" }),
  );
}
