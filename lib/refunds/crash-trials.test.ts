import fc from "fast-check";
import { expect, test } from "vitest";
import { openTrials } from "@/test/crash/trials";

// `npm run test:crash` is the full run. The short one is part of every test run on PostgreSQL.
const FULL = import.meta.env.MODE === "full";
const TRIALS = FULL ? 200 : 6;
const FAULTS = FULL ? ["none", "500_paid", "500_unpaid", "timeout_paid", "timeout_unpaid", "rate_limit"] : ["500_paid"];
const SEED = 5;

function expectPaidOnce({ paid, ledger, refunds, atStripe, balance, jobs }, plan) {
  expect({ paid, ledger, refunds, balance }, JSON.stringify({ plan, jobs })).toMatchObject({
    paid: [3800],
    ledger: [],
    refunds: [{ status: "succeeded", providerReference: atStripe[0]?.id }],
    balance: { refunded: 3800, reserved: 0 },
  });
}

test.runIf(FULL || process.env.TEST_DATABASE_URL)(
  "a worker killed at any step neither pays a refund twice nor loses it",
  { timeout: TRIALS * 30_000 },
  async ({ onTestFinished }) => {
    expect(process.env.TEST_DATABASE_URL, "TEST_DATABASE_URL must name a PostgreSQL superuser").toBeTruthy();
    const trials = await openTrials();
    onTestFinished(trials.close);

    // An undisturbed run shows the steps, so a step that execution gains is tried without a change here.
    const points = [];
    for (const fault of FAULTS) {
      const outcome = await trials.run({ fault });
      expectPaidOnce(outcome, { fault });
      expect(outcome.steps).toEqual(expect.arrayContaining(["UPDATE", "COMMIT", "after POST refunds"]));
      points.push(...outcome.steps.map((step, killAt) => ({ fault, killAt, step })));
    }
    const [shuffled] = fc.sample(fc.shuffledSubarray(points, { minLength: points.length }), { seed: SEED, numRuns: 1 });
    const coins = fc.sample(fc.record({ pruneKeys: fc.boolean(), webhooks: fc.boolean() }), {
      seed: SEED,
      numRuns: TRIALS,
    });
    // First the worst case: Stripe has paid, nobody hears of it, and the key is forgotten.
    const worst = { ...points.find(({ step }) => step === "after POST refunds"), pruneKeys: true, webhooks: false };
    const plans = [worst, ...coins.slice(1).map((coin, index) => ({ ...shuffled[index % points.length], ...coin }))];

    const kills = {};
    for (const plan of plans) {
      const outcome = await trials.run(plan);
      expect(outcome.killedAt, JSON.stringify(plan)).toBeDefined();
      expectPaidOnce(outcome, plan);
      kills[outcome.killedAt] = (kills[outcome.killedAt] ?? 0) + 1;
    }
    if (FULL) console.log(`${TRIALS} trials over ${points.length} steps, each paid once. Killed at:`, kills);
  },
);
