import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { queue } from "@/lib/jobs/queue";
import { bundle } from "../../scripts/launch/bundle.mjs";
import { rawSql } from "../database";
import { approve } from "../shop";
import { backwardsTwice } from "../stripe/account";
import { APRON_2, newStripeShop, stripe } from "../stripe/shop";
import { tapDatabase } from "./database-tap";

const { COUNTERSIGN_ROOT, APP_SECRET, TEST_DATABASE_URL } = process.env;

export type Plan = { fault: string; killAt?: number; pruneKeys?: boolean; webhooks?: boolean };

async function startWorker(DATABASE_URL: string) {
  const env = { COUNTERSIGN_ROOT, APP_SECRET, DATABASE_URL, STRIPE_API_URL: stripe.url, STRIPE_TIMEOUT_SECONDS: "1" };
  const child = fork(`${COUNTERSIGN_ROOT}/dist/crash-worker.mjs`, {
    env,
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const exited = once(child, "exit");
  await Promise.race([
    once(child, "message"),
    exited.then(() => Promise.reject(new Error("The worker did not start."))),
  ]);
  return {
    wake: () => child.send("wake", () => {}),
    alive: () => !child.killed,
    kill: () => child.kill("SIGKILL") && exited,
  };
}

/** Real worker processes, watched from outside: at their database connections, and at the Stripe stand-in. */
export async function openTrials() {
  await bundle(COUNTERSIGN_ROOT, { "crash-worker": "test/crash/worker.ts" });
  const [{ name }] = await rawSql("select current_database() as name");
  const tap = await tapDatabase(new URL(`/${name}`, TEST_DATABASE_URL).href);
  // Other tests leave jobs behind that they never meant to run.
  await rawSql("delete from pgboss.job");
  let worker = await startWorker(tap.url);

  /** Approves one refund, kills its worker at the planned step, and lets the queue finish it with a new worker. */
  async function run({ fault, killAt, pruneKeys, webhooks }: Plan) {
    const shop = await newStripeShop({ connected: false });
    const { account } = shop;
    const { workspaceId } = shop.admin;
    const ofShop = "data->>'workspaceId' = $1 and state";
    const anyJob = async (state: string) =>
      (await rawSql(`select 1 from pgboss.job where ${ofShop} ${state}`, workspaceId)).length > 0;
    const jobs = (change: string, state: string) =>
      rawSql(`update pgboss.job set ${change} where ${ofShop} ${state} returning id`, workspaceId);
    await shop.connect();
    const proposal = await shop.propose(APRON_2, shop.admin);
    // The steps to count are the refund's, so the jobs that setting up has queued must be out of the way.
    await rawSql("delete from pgboss.job where state = 'created'");
    while (await anyJob("= 'active'")) await sleep(20);

    const steps: string[] = [];
    let killed: { step: string; exit: unknown } | undefined;
    async function reach(step: string) {
      if (killed || steps.push(step) - 1 !== killAt) return;
      killed = { step, exit: worker.kill() };
      await killed.exit;
    }
    account.faults = fault === "none" ? [] : [fault];
    account.watch = (moment, call) => reach(`${moment} ${call}`);
    Object.assign(tap, { workspaceId, onWrite: reach });
    await approve(shop.admin, proposal);

    const deadline = Date.now() + 60_000;
    while ((await anyJob("< 'completed'")) && Date.now() < deadline) {
      if (!worker.alive()) {
        await killed.exit;
        if (pruneKeys) account.idempotency.clear();
        if (webhooks) await shop.deliver(backwardsTwice);
        // Only the clock is moved: pg-boss itself has to notice that the job's worker is gone.
        await jobs("started_on = now() - interval '1 hour'", "= 'active'");
        await queue().boss.maintain();
        worker = await startWorker(tap.url);
      }
      if (await anyJob("= 'retry' and start_after > now()")) {
        // The delay is cut short, but not to nothing: pg-boss closes the failed run without waiting for that to finish.
        await sleep(500);
        // A stored 500 is replayed until its key is pruned.
        if (fault === "500_unpaid") account.idempotency.clear();
        await jobs("start_after = now()", "= 'retry'");
      }
      worker.wake();
      await sleep(20);
    }
    tap.workspaceId = "";
    const { refunds, ledger } = await shop.rows();
    return {
      steps,
      jobs: await rawSql(`select name, state, retry_count from pgboss.job where ${ofShop} is not null`, workspaceId),
      killedAt: killed?.step,
      paid: shop.paid(),
      ledger,
      refunds,
      atStripe: account.refunds,
      balance: await shop.balance(),
    };
  }

  async function close() {
    await worker.kill();
    tap.close();
  }
  return { run, close };
}
