import "server-only";
import { inWorkspace } from "@/db/client";
import { paymentAccounts } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { found } from "@/lib/runtime/refusal";
import { isConnected } from "./accounts";
import { lockOpenProposals, voidOpenProposals } from "./void-proposals";

/** Erases the credentials. A refund that was already sent stays reserved until the same account is connected again. */
export function disconnectStripe(admin: Person): Promise<void> {
  return inWorkspace(admin, async (tx) => {
    const open = await lockOpenProposals(tx);
    const [account] = await tx.update(paymentAccounts).set({ credentials: null }).where(isConnected).returning();
    const target = `account:${found(account, "connection").id}`;
    await voidOpenProposals(tx, admin, open, "provider_changed");
    await record(tx, admin, { tool: "disconnect_stripe", target, decision: "allowed" });
  });
}
