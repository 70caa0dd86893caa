import type { Pulse } from "@/lib/live/page-state";

const INTERVAL = 3000;
const LONGEST_WAIT = 30_000;

type Watcher = { query: Record<string, string>; onPulse: (pulse: Pulse) => void };
type Listeners = Pick<Watcher, "onPulse"> & { onTrouble: (trouble: "offline" | "signedOut" | null) => void };

let watcher: Watcher | undefined;

/** Adds the open page's question to the one request that the window makes. */
export function watch(next: Watcher): () => void {
  watcher = next;
  return () => {
    if (watcher === next) watcher = undefined;
  };
}

/** Asks the server what has changed, until the returned function is called. A hidden tab asks nothing until it is shown. */
export function poll({ onPulse, onTrouble }: Listeners): () => void {
  const stop = new AbortController();
  let timer: number | undefined;
  let failures = 0;
  let underWay = false;

  async function ask(): Promise<void> {
    clearTimeout(timer);
    if (document.hidden || underWay) return;
    underWay = true;
    const asking = watcher;
    const url = `/live?${new URLSearchParams(asking?.query ?? { page: "other" })}`;
    const response = await fetch(url, { signal: AbortSignal.timeout(LONGEST_WAIT) }).catch(() => null);
    const pulse: Pulse | null = response?.ok ? await response.json().catch(() => null) : null;
    underWay = false;
    if (stop.signal.aborted) return;

    failures = pulse ? 0 : failures + 1;
    onTrouble(response?.status === 401 ? "signedOut" : failures > 1 ? "offline" : null);
    if (pulse) onPulse(pulse);
    // An answer about a page that has since been rendered again may be older than the page.
    if (pulse && asking === watcher) asking?.onPulse(pulse);
    timer = window.setTimeout(ask, Math.min(INTERVAL * 2 ** failures, LONGEST_WAIT));
  }

  timer = window.setTimeout(ask, INTERVAL);
  document.addEventListener("visibilitychange", ask, { signal: stop.signal });
  return () => {
    stop.abort();
    clearTimeout(timer);
  };
}
