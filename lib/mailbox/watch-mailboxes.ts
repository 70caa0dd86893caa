import "server-only";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { listUnwatchedMailboxes } from "@/lib/auth/directory";
import { logError } from "@/lib/runtime/log-error";
import { watchMailbox } from "./watch-mailbox";

const LOOK_MS = 2000;

/**
 * Starts a watcher for each mailbox that no instance is reading. They run side by side, outside the job queue, so a
 * slow server or a backlog holds up no other workspace. Returns a function that stops them and frees their leases.
 */
export function watchMailboxes(): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const watchers = new Set<Promise<unknown>>();
  const report = (error: unknown): void => logError("mailbox", error);

  async function startWatchers(): Promise<void> {
    for (const actor of await listUnwatchedMailboxes()) {
      const watcher: Promise<unknown> = watchMailbox(actor, signal)
        .catch(report)
        .finally(() => watchers.delete(watcher));
      watchers.add(watcher);
    }
  }

  const looking = (async () => {
    while (!signal.aborted) {
      await startWatchers().catch(report);
      await sleep(LOOK_MS, undefined, { signal }).catch(() => {});
    }
  })();

  return async () => {
    stopping.abort();
    await looking;
    await Promise.all(watchers);
  };
}
