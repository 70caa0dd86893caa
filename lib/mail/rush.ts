import { setTimeout as sleep } from "node:timers/promises";

const RUSH = 4;
const QUIET_MS = 250;

// The API and the workers are in different bundles.
const shared = globalThis as { countersignIntake?: { arriving: number; rushAt: number } };
shared.countersignIntake ??= { arriving: 0, rushAt: Number.NEGATIVE_INFINITY };
const intake = shared.countersignIntake;

export async function whileArriving<T>(work: () => Promise<T>): Promise<T> {
  if (++intake.arriving >= RUSH) intake.rushAt = performance.now();
  try {
    return await work();
  } finally {
    intake.arriving--;
  }
}

/** The reader shares the server's thread. It slows down while mail pours in, since a sender waits and a digest can. */
export async function giveWayToMail(): Promise<void> {
  if (performance.now() - intake.rushAt < QUIET_MS) await sleep(QUIET_MS);
}
