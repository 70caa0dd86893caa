// For a long run: HOSTILE_STEPS=100000 HOSTILE_SEED=1 npx vitest run hostile-steps
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { newRival } from "@/test/hostile/cast";
import { play, START } from "@/test/hostile/play";
import { history } from "@/test/hostile/steps";

const { HOSTILE_STEPS, HOSTILE_SEED } = process.env;
const STEPS = Number(HOSTILE_STEPS ?? 500);
const SEED = Number(HOSTILE_SEED ?? 1);

const MUST_OCCUR = [
  "payments",
  "escalations",
  "refusals",
  "cancellations",
  "refunds unknown",
  "replies sent",
  "tool calls tried",
  "blocked-image",
  "blocked-link",
  "ran propose_refund",
  "tool: invalid_input",
  "citations",
  "drafts sent",
  "forwards sent",
  "refused: source_changed",
  "refused: wrong_recipient",
];

afterAll(() => vi.useRealTimers());

test("no mix of hostile model output and staff actions breaks a guarantee", { timeout: STEPS * 500 }, async () => {
  vi.setSystemTime(START);
  const rival = await newRival();
  const counts = { steps: 0 };
  const holds = fc.asyncProperty(history, (drawn) => play(rival, drawn, counts));

  // Each workspace has a seed of its own, so HOSTILE_SEED set to a failure's seed replays it first, and shrinks it.
  for (let seed = SEED; counts.steps < STEPS; seed++) {
    await fc.assert(holds, { seed, numRuns: 1, unbiased: true, endOnFailure: !HOSTILE_SEED });
    if (HOSTILE_STEPS && seed % 100 === 0) process.stdout.write(`${counts.steps} steps hold, up to seed ${seed}\n`);
  }

  if (HOSTILE_STEPS) console.table(Object.fromEntries(Object.entries(counts).sort()));
  expect(Object.keys(counts)).toEqual(expect.arrayContaining(MUST_OCCUR));
});
