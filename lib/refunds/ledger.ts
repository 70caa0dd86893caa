import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, only } from "@/db/client";
import { ledgerEntries } from "@/db/schema";
import type { System } from "@/lib/auth/actor";
import type { Money } from "@/lib/money/money";

export type Payout = Money & { payment: string; idempotencyKey: string };

/** Pays at most once for each key, and returns its own reference. Throwing means that the outcome is unknown. */
export type PaymentProvider = (worker: System, payout: Payout) => Promise<string>;

/** The built-in provider. It writes the refund down and moves no real money. */
export const ledger: PaymentProvider = (worker, payout) =>
  inWorkspace(worker, async (tx) => {
    await tx.insert(ledgerEntries).values(payout).onConflictDoNothing();
    const entry = only(
      await tx.select().from(ledgerEntries).where(eq(ledgerEntries.idempotencyKey, payout.idempotencyKey)),
    );
    return `ledger:${entry.id}`;
  });
