import "server-only";
import type Stripe from "stripe";
import type { PaymentAccount } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { decryptCredentials } from "./accounts";
import { TROUBLES } from "./troubles";

/** On demand: a desk on the ledger never loads the SDK. */
export async function loadSdk(): Promise<typeof Stripe> {
  return (await import("stripe")).default;
}

export function isLiveKey(secretKey: string): boolean {
  return /^[sr]k_live_/.test(secretKey);
}

/** The only place that makes a client. Its address is the operator's, and no workspace can change it. */
export async function stripeWithKey(secretKey: string): Promise<Stripe> {
  const { DATABASE_URL, STRIPE_API_URL, STRIPE_TIMEOUT_SECONDS } = settings();
  if (isLiveKey(secretKey) && !DATABASE_URL) {
    const message =
      "A live key needs PostgreSQL: after a power cut, the embedded database could forget a refund that was paid. Use a test key, or set DATABASE_URL.";
    throw new Refusal("forbidden", message, { reason: "live_key_on_embedded" });
  }
  const { protocol, hostname, port } = new URL(STRIPE_API_URL);
  const secure = protocol === "https:";
  const Sdk = await loadSdk();
  return new Sdk(secretKey, {
    protocol: secure ? "https" : "http",
    host: hostname,
    port: port || (secure ? 443 : 80),
    timeout: STRIPE_TIMEOUT_SECONDS * 1000,
    // The job retries, and looks for the refund before it does.
    maxNetworkRetries: 0,
    telemetry: false,
  });
}

export async function stripeFor(account: PaymentAccount): Promise<Stripe> {
  const credentials = decryptCredentials(account);
  if (!credentials) throw new Refusal("conflict", TROUBLES.credentials_unusable, { reason: "credentials_unusable" });
  return stripeWithKey(credentials.secretKey);
}
