// Next.js loads this module once for each bundle, and all of them must stand in the same line.
const shared = globalThis as { countersignTurns?: Map<string, Promise<void>> };
shared.countersignTurns ??= new Map();
const lines = shared.countersignTurns;

/** Runs `work` once this process has finished all earlier work under the same key. */
export function inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
  const turn = (lines.get(key) ?? Promise.resolve()).then(work);
  const release = (): void => {
    if (lines.get(key) === finished) lines.delete(key);
  };
  const finished: Promise<void> = turn.then(release, release);
  lines.set(key, finished);
  return turn;
}
