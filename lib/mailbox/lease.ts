import "server-only";
import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { v7 } from "uuid";
import { inWorkspace, type Tx } from "@/db/client";
import { type Mailbox, mailboxes } from "@/db/schema";
import type { System } from "@/lib/auth/actor";

export const LEASE_SECONDS = 20;

/** By the database's clock, which all instances share. */
export const inSeconds = (seconds: number): SQL => sql`now() + make_interval(secs => ${seconds})`;

/** Set with a change of settings: the present watcher can write no more, and any instance may start a new one. */
export const RESTART = { holder: null, dueAt: new Date(0), failures: 0 };

export class LeaseLost extends Error {}

export type Lease = {
  actor: System;
  /** As of the last `save`. */
  mailbox: Mailbox;
  /** Renews the lease and writes, with `more` in the same transaction. Throws `LeaseLost` if it is no longer ours. */
  save(changes?: PgUpdateSetSource<typeof mailboxes>, more?: (tx: Tx) => Promise<unknown>): Promise<void>;
};

/** Takes the workspace's mailbox, unless another watcher holds it or it is waiting after a failure. */
export async function takeLease(actor: System): Promise<Lease | undefined> {
  const holder = v7();
  const renewed = { holder, dueAt: inSeconds(LEASE_SECONDS) };
  const [mailbox] = await inWorkspace(actor, (tx) =>
    tx.update(mailboxes).set(renewed).where(lte(mailboxes.dueAt, sql`clock_timestamp()`)).returning(),
  );
  if (!mailbox) return undefined;

  const ours = and(eq(mailboxes.id, mailbox.id), eq(mailboxes.holder, holder));
  const lease: Lease = {
    actor,
    mailbox,
    save: (changes, more) =>
      inWorkspace(actor, async (tx) => {
        const [saved] = await tx
          .update(mailboxes)
          .set({ ...renewed, ...changes })
          .where(ours)
          .returning();
        if (!saved) throw new LeaseLost();
        await more?.(tx);
        lease.mailbox = saved;
      }),
  };
  return lease;
}
