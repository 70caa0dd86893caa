import { setImmediate } from "node:timers/promises";

const TURN_MS = 10;

/** Iterates over `items`, letting other requests run whenever the loop has held the thread for a while. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  let turnStarted = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - turnStarted < TURN_MS) continue;
    await setImmediate();
    turnStarted = performance.now();
  }
}
