import "server-only";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { type System, systemActor } from "@/lib/auth/actor";
import { removeExpired } from "@/lib/auth/directory";
import { giveWayToMail } from "@/lib/mail/rush";
import { watchMailboxes } from "@/lib/mailbox/watch-mailboxes";
import { deliverMail } from "@/lib/outbox/deliver-mail";
import { reconcile, reconcileAll } from "@/lib/payments/reconcile";
import { syncIfRequested } from "@/lib/payments/sync-payment";
import { executeRefund } from "@/lib/refunds/execute-refund";
import { logError } from "@/lib/runtime/log-error";
import { Refusal } from "@/lib/runtime/refusal";
import { type Job, queue, type TenantQueue, wake } from "./queue";
import { readTicketJob } from "./read-ticket";

const HANDLERS: [TenantQueue, (actor: System, id: string) => Promise<unknown>, batchSize?: number][] = [
  ["read-ticket", readTicketJob],
  // Two workers that take one job each, so that a slow file holds up only one of them.
  ["read-files", digestTicket, 1],
  ["read-files", digestTicket, 1],
  ["execute-refund", executeRefund],
  ["sync-payment", syncIfRequested],
  ["send-mail", deliverMail],
  ["reconcile", reconcile],
];

/** Returns a function that stops the workers, after a short wait for running jobs. */
export async function startWorkers(): Promise<() => Promise<void>> {
  const { boss, workers } = queue();
  await boss.start();

  for (const [name, handle, batchSize = 4] of HANDLERS) {
    const run = async ({ id, data }: { id: string; data: Job }): Promise<void> => {
      try {
        await handle(systemActor(data.workspaceId), data.id);
      } catch (error) {
        // The row went with its expired sandbox, so there is nothing to retry.
        if (error instanceof Refusal && error.code === "not_found") return;
        logError(name, error);
        await boss.fail(name, id);
      }
    };
    const worker = await boss.work<Job>(name, { batchSize, pollingIntervalSeconds: 2 }, async (jobs) => {
      await Promise.all(jobs.map(run));
      if (name === "read-ticket") await giveWayToMail();
      // Go straight on to any backlog, but let waiting requests in first: PGlite never yields by itself.
      setImmediate(() => wake(name));
    });
    workers.set(name, worker);
  }

  await boss.work("remove-expired", { pollingIntervalSeconds: 60 }, () => removeExpired());
  await boss.schedule("remove-expired", "*/10 * * * *");
  await boss.work("reconcile-all", { pollingIntervalSeconds: 60 }, () => reconcileAll());
  await boss.schedule("reconcile-all", "*/15 * * * *");
  const stopWatching = watchMailboxes();
  return async () => {
    await stopWatching();
    await boss.stop({ timeout: 5000 });
  };
}
