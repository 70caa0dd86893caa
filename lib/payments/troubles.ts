import type { PaymentAccount } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";

export type Trouble = NonNullable<PaymentAccount["trouble"]>;

export const KEY_PERMISSIONS =
  "write access to Charges and Refunds, and read access to PaymentIntents, Disputes and Events";

// Our own words, because Stripe's messages quote part of the key.
export const TROUBLES: Record<Trouble, string> = {
  key_refused: "Stripe does not accept the key. It may be mistyped, expired or revoked.",
  permission_missing: `The key lacks a permission. It needs ${KEY_PERMISSIONS}.`,
  credentials_unusable:
    "This server cannot use the stored credentials: its secret or database has changed. Enter them again.",
  unreachable: "Stripe did not answer, or answered with an error.",
};

/** Null for an error that has nothing to do with reaching Stripe. */
export function troubleOf(error: unknown): Trouble | null {
  if (error instanceof Refusal) return "credentials_unusable";
  const { type } = Object(error);
  if (type === "StripeAuthenticationError") return "key_refused";
  if (type === "StripePermissionError") return "permission_missing";
  return String(type).startsWith("Stripe") ? "unreachable" : null;
}

export function refuseOnTrouble(error: unknown): never {
  const trouble = troubleOf(error);
  if (!trouble || error instanceof Refusal) throw error;
  throw new Refusal("conflict", TROUBLES[trouble], { reason: trouble });
}
