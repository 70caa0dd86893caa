import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, only } from "@/db/client";
import { ledgerEntries } from "@/db/schema";
import type { PaymentProvider } from "@/lib/payments/provider";

/** The built-in provider. It writes the refund down and moves no real money. */
export const ledger: PaymentProvider = (worker, { payment, amount, currency, idempotencyKey }) =>
  inWorkspace(worker, async (tx) => {
    await tx.insert(ledgerEntries).values({ payment, amount, currency, idempotencyKey }).onConflictDoNothing();
    const entry = only(await tx.select().from(ledgerEntries).where(eq(ledgerEntries.idempotencyKey, idempotencyKey)));
    return { status: "succeeded", providerReference: `ledger:${entry.id}`, providerReason: null };
  });
