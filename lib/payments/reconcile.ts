import "server-only";
import { and, eq, inArray, isNull, or } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type PaymentAccount, paymentAccounts, payments, refunds } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor, Person, System } from "@/lib/auth/actor";
import { listRealWorkspaces } from "@/lib/auth/directory";
import { charge } from "@/lib/auth/rate-limit";
import { enqueue, wake } from "@/lib/jobs/queue";
import { AT_PROVIDER, UNCONFIRMED } from "@/lib/refunds/statuses";
import { after, DAY, MINUTE } from "@/lib/runtime/time";
import { connectedAccount } from "./accounts";
import { EVENT_TYPES, ordersNamedBy } from "./events";
import { stripeFor } from "./stripe-client";
import { isUnanswered, requestSync } from "./sync-payment";
import { troubleOf } from "./troubles";

/** Stripe lists events for 30 days. */
const EVENTS_KEPT = 29 * DAY;
/** Runs overlap, since Stripe's clock is not ours and an event can be listed late. */
const OVERLAP = 15 * MINUTE;
const BATCH = 1000;

/** A refund stays with its own provider, so one whose account is disconnected has to wait. */
async function retryUnconfirmed(tx: Tx, actor: Actor, account: PaymentAccount | undefined): Promise<void> {
  const payable = or(
    isNull(refunds.accountId),
    eq(refunds.status, "reserved"),
    account && eq(refunds.accountId, account.id),
  );
  const rows = await tx
    .select({ id: refunds.id })
    .from(refunds)
    .where(and(inArray(refunds.status, UNCONFIRMED), payable));
  await enqueue(
    tx,
    actor,
    "execute-refund",
    rows.map(({ id }) => id),
  );
}

/** Orders with a refund under way or a question unanswered. After a gap that events no longer cover, all known ones. */
async function ordersInDoubt(tx: Tx, { id, reconciledAt }: PaymentAccount): Promise<string[]> {
  const gap = reconciledAt !== null && reconciledAt < after(-EVENTS_KEPT);
  const underWay = and(eq(refunds.accountId, id), inArray(refunds.status, AT_PROVIDER));
  const unanswered = gap ? undefined : isUnanswered;
  const rows = await tx
    .select({ orderId: refunds.orderId })
    .from(refunds)
    .where(underWay)
    .union(tx.select({ orderId: payments.orderId }).from(payments).where(unanswered));
  return rows.map(({ orderId }) => orderId);
}

/** Reads the events since the last run, as if each had come by webhook. */
async function* ordersWithNews(worker: System, account: PaymentAccount): AsyncGenerator<string> {
  const stripe = await stripeFor(account);
  const since = after(-OVERLAP, account.reconciledAt ?? after(-EVENTS_KEPT));
  const query = { types: [...EVENT_TYPES], created: { gte: Math.floor(since.getTime() / 1000) }, limit: 100 };
  let last: string | undefined;
  do {
    const page = await stripe.events.list({ ...query, starting_after: last });
    yield* await inWorkspace(worker, (tx) => ordersNamedBy(tx, page.data));
    last = page.has_more ? page.data.at(-1)?.id : undefined;
  } while (last);
}

async function catchUp(worker: System, account: PaymentAccount): Promise<void> {
  const due = new Set(await inWorkspace(worker, (tx) => ordersInDoubt(tx, account)));
  for await (const orderId of ordersWithNews(worker, account)) due.add(orderId);
  const orderIds = [...due];
  for (let from = 0; from < orderIds.length; from += BATCH) {
    await inWorkspace(worker, (tx) => requestSync(tx, worker, orderIds.slice(from, from + BATCH)));
  }
  wake("sync-payment");
}

/** Makes up for lost jobs and missed webhooks. It only queues work that is safe to repeat. */
export async function reconcile(worker: System): Promise<void> {
  const account = await inWorkspace(worker, connectedAccount);
  await inWorkspace(worker, (tx) => retryUnconfirmed(tx, worker, account));
  wake("execute-refund");
  if (!account) return;

  const startedAt = new Date();
  const trouble = await catchUp(worker, account).then(
    () => null,
    (error: unknown) => troubleOf(error) ?? Promise.reject(error),
  );
  await inWorkspace(worker, async (tx) => {
    const outcome = { trouble, reconciledAt: trouble ? undefined : startedAt };
    await tx.update(paymentAccounts).set(outcome).where(eq(paymentAccounts.id, account.id));
    if (trouble === account.trouble) return;
    const step = { tool: "reconcile", target: `account:${account.id}`, reason: trouble ?? "recovered" };
    await record(tx, worker, { ...step, decision: trouble ? "failed" : "succeeded" });
  });
}

export async function reconcileAll(): Promise<void> {
  for (const worker of await listRealWorkspaces()) {
    await inWorkspace(worker, (tx) => enqueue(tx, worker, "reconcile", [worker.workspaceId]));
  }
  wake("reconcile");
}

export async function requestReconciliation(person: Person): Promise<void> {
  await charge("reconcile", person.workspaceId);
  await inWorkspace(person, async (tx) => {
    await enqueue(tx, person, "reconcile", [person.workspaceId]);
    await record(tx, person, { tool: "reconcile", decision: "allowed", reason: "requested" });
  });
  wake("reconcile");
}
