import "server-only";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only } from "@/db/client";
import { paymentAccounts } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { Refusal } from "@/lib/runtime/refusal";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { type Credentials, connectedAccount, encryptCredentials } from "./accounts";
import { checkKey } from "./check-key";
import { isLiveKey, stripeWithKey } from "./stripe-client";
import { lockOpenProposals, voidOpenProposals } from "./void-proposals";

const secret = (pattern: RegExp, problem: string) => z.string("is required").trim().regex(pattern, problem);

export const credentialsInput = z.object({
  secretKey: secret(/^[sr]k_(test|live)_\w{8,250}$/, "must be a secret key (sk_…) or a restricted key (rk_…)"),
  signingSecret: secret(/^whsec_[\w+/=]{8,250}$/, "must be the webhook endpoint's secret (whsec_…)"),
});

/** Connects an account, or replaces the connected one's credentials. Nothing is stored unless Stripe accepts the key. */
export async function connectStripe(admin: Person, entered: Credentials): Promise<void> {
  if ((await inWorkspace(admin, loadWorkspace)).sandboxUntil) {
    throw new Refusal("forbidden", "A demo sandbox cannot connect a payment provider.", { reason: "sandbox" });
  }
  const stripeId = await checkKey(await stripeWithKey(entered.secretKey));
  const owner = { workspaceId: admin.workspaceId, stripeId, live: isLiveKey(entered.secretKey) };
  const stored = { credentials: encryptCredentials(owner, entered), trouble: null, webhookRefusedAt: null };

  await inWorkspace(admin, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`connect ${admin.workspaceId}`}, 0))`);
    const current = await connectedAccount(tx);
    if (current && (current.stripeId !== stripeId || current.live !== owner.live)) {
      const message = "This key belongs to another Stripe account or mode. Disconnect the present one first.";
      throw new Refusal("conflict", message, { reason: "other_account" });
    }
    if (!current) await voidOpenProposals(tx, admin, await lockOpenProposals(tx), "provider_changed");

    const target = [paymentAccounts.workspaceId, paymentAccounts.stripeId, paymentAccounts.live];
    const { id } = only(
      await tx
        .insert(paymentAccounts)
        .values({ ...owner, ...stored })
        .onConflictDoUpdate({ target, set: stored })
        .returning({ id: paymentAccounts.id }),
    );
    await enqueue(tx, admin, "reconcile", [admin.workspaceId]);
    const reason = current ? "credentials_replaced" : "connected";
    await record(tx, admin, { tool: "connect_stripe", target: `account:${id}`, decision: "allowed", reason });
  });
  wake("reconcile");
}
