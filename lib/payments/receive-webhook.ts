import "server-only";
import { and, eq, isNull, lt, or } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type PaymentAccount, paymentAccounts } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { System } from "@/lib/auth/actor";
import { findWebhookReceiver } from "@/lib/auth/directory";
import { wake } from "@/lib/jobs/queue";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { after, MINUTE } from "@/lib/runtime/time";
import { connectedAccount, decryptCredentials } from "./accounts";
import { ordersNamedBy } from "./events";
import { loadSdk } from "./stripe-client";
import { requestSync } from "./sync-payment";

export const MAX_WEBHOOK_BYTES = 2 ** 20;

const TOOL = "receive_webhook";

export function webhookAddress(workspaceId: string): string {
  return `${settings().APP_URL}/api/webhooks/stripe/${workspaceId}`;
}

/** The same for an unknown address as for a wrong signature. */
const unverified = (): Refusal => new Refusal("invalid_input", "The signature does not match this address.");

/** Undefined unless these very bytes were signed with the account's secret in the last five minutes. */
async function verify(account: PaymentAccount, body: Uint8Array, signature: string): Promise<unknown> {
  const credentials = decryptCredentials(account);
  const { webhooks } = await loadSdk();
  return credentials && webhooks.constructEventAsync(body, signature, credentials.signingSecret).catch(() => undefined);
}

/** Anyone can post here, so at most one refusal a minute reaches the log. */
async function recordRefusal(tx: Tx, receiver: System, { id }: PaymentAccount): Promise<void> {
  const last = paymentAccounts.webhookRefusedAt;
  const due = and(eq(paymentAccounts.id, id), or(isNull(last), lt(last, after(-MINUTE))));
  const noted = await tx.update(paymentAccounts).set({ webhookRefusedAt: new Date() }).where(due).returning();
  if (noted.length === 0) return;
  await record(tx, receiver, { tool: TOOL, target: `account:${id}`, decision: "denied", reason: "bad_signature" });
}

/** A webhook changes no refund or order. It only makes a worker ask Stripe, with this workspace's own key. */
export async function receiveWebhook(workspaceId: string, body: Uint8Array, signature: string): Promise<void> {
  const receiver = await findWebhookReceiver(workspaceId);
  const account = receiver && (await inWorkspace(receiver, connectedAccount));
  if (!receiver || !account) throw unverified();
  const event = await verify(account, body, signature);
  if (!event) {
    await inWorkspace(receiver, (tx) => recordRefusal(tx, receiver, account));
    throw unverified();
  }

  await inWorkspace(receiver, async (tx) => {
    const orderIds = await ordersNamedBy(tx, [event]);
    await requestSync(tx, receiver, orderIds);
    await tx.update(paymentAccounts).set({ webhookAcceptedAt: new Date() }).where(eq(paymentAccounts.id, account.id));
    for (const id of orderIds) await record(tx, receiver, { tool: TOOL, target: `order:${id}`, decision: "allowed" });
  });
  wake("sync-payment");
}
