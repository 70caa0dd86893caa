import { setImmediate } from "node:timers/promises";

const TURN_MS = 3;

/**
 * Calls `work` on each item, letting other requests run whenever the loop has held the thread for a while. It makes no
 * promise for an item unless `work` does: under a request's async context, those cost more than reading a row.
 */
export async function eachPaced<T>(items: Iterable<T>, work: (item: T) => void | Promise<void>): Promise<void> {
  let turnStarted = performance.now();
  for (const item of items) {
    const pending = work(item);
    if (pending) await pending;
    if (performance.now() - turnStarted < TURN_MS) continue;
    await setImmediate();
    turnStarted = performance.now();
  }
}

export function* slices<T>(
  whole: { length: number; slice: (start: number, end: number) => T },
  size: number,
): Generator<T> {
  for (let start = 0; start < whole.length; start += size) yield whole.slice(start, start + size);
}
