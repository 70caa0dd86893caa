// The API and the workers are in different bundles.
const shared = globalThis as { countersignLines?: Map<string, Promise<void>> };
shared.countersignLines ??= new Map();
const lines = shared.countersignLines;

/** Starts the work at once. It may await `earlier`, which resolves when all that the workspace began before has ended. */
export function inLine<T>(workspaceId: string, work: (earlier: Promise<void>) => Promise<T>): Promise<T> {
  const earlier = lines.get(workspaceId) ?? Promise.resolve();
  const result = work(earlier);
  const end: Promise<void> = Promise.allSettled([earlier, result]).then(() => {
    if (lines.get(workspaceId) === end) lines.delete(workspaceId);
  });
  lines.set(workspaceId, end);
  return result;
}
