import "server-only";
import { isNotNull } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type PaymentAccount, paymentAccounts, type RefundPayload } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { decrypt, encrypt } from "@/lib/runtime/secrets";

export type Credentials = { secretKey: string; signingSecret: string };

type Owner = Pick<PaymentAccount, "workspaceId" | "stripeId" | "live">;

const binding = ({ workspaceId, stripeId, live }: Owner): unknown => ["stripe", workspaceId, stripeId, live];

export function encryptCredentials(owner: Owner, { secretKey, signingSecret }: Credentials): string {
  return encrypt(JSON.stringify({ secretKey, signingSecret }), binding(owner));
}

export function decryptCredentials(account: PaymentAccount): Credentials | null {
  const text = account.credentials && decrypt(account.credentials, binding(account));
  return text ? JSON.parse(text) : null;
}

export const isConnected = isNotNull(paymentAccounts.credentials);

export async function connectedAccount(tx: Tx): Promise<PaymentAccount | undefined> {
  return (await tx.select().from(paymentAccounts).where(isConnected))[0];
}

/** The account that would pay a new refund, as a proposal names it. Null means the ledger. */
export async function payingAccount(tx: Tx): Promise<RefundPayload["account"]> {
  const account = await connectedAccount(tx);
  return account ? { id: account.id, stripeId: account.stripeId, live: account.live } : null;
}

export type Connection = Omit<PaymentAccount, "credentials">;

/** For pages. Not even the encrypted credentials leave. */
export async function viewConnection(actor: Actor): Promise<Connection | null> {
  const account = await inWorkspace(actor, connectedAccount);
  if (!account) return null;
  const { credentials: _, ...connection } = account;
  return connection;
}
