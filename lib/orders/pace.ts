import { setImmediate } from "node:timers/promises";

const TURN_MS = 3;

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

export function* slices<T>(
  whole: { length: number; slice: (start: number, end: number) => T },
  size: number,
): Generator<T> {
  for (let start = 0; start < whole.length; start += size) yield whole.slice(start, start + size);
}
