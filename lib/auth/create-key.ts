import "server-only";
import { inWorkspace, only } from "@/db/client";
import { apiKeys } from "@/db/schema";
import type { Scope } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import { randomToken, sha256 } from "@/lib/runtime/secrets";
import type { System } from "./actor";

/** Returns the key. Only its hash is stored, so it cannot be shown again. */
export function createKey(operator: System, memberId: string, scopes: readonly Scope[]): Promise<string> {
  const token = `cs_${randomToken()}`;
  return inWorkspace(operator, async (tx) => {
    const key = only(
      await tx
        .insert(apiKeys)
        .values({ tokenHash: sha256(token), memberId, scopes: [...scopes] })
        .returning(),
    );
    await record(tx, operator, { tool: "create_key", target: `key:${key.id}`, args: scopes, decision: "allowed" });
    return token;
  });
}
