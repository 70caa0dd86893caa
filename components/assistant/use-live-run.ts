import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import type { StreamEvent } from "@/lib/http/action-result";

export type LiveRun = { request: string; activities: string[]; cancel: () => void };

async function* eventsOf({ ok, body }: Response): AsyncGenerator<StreamEvent> {
  if (!ok || !body) throw new Error("The request was turned away.");
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

type Hook = { live: LiveRun | null; error: string | null; start: (fields: FormData) => Promise<boolean> };

/** Follows a run's progress. What the run produced is never streamed: the server renders it once it is checked. */
export function useLiveRun(): Hook {
  const router = useRouter();
  const [live, setLive] = useState<LiveRun | null>(null);
  const [error, setError] = useState<string | null>(null);
  const [, startTransition] = useTransition();

  /** False when the request was not served, so that the form keeps its text. */
  async function start(fields: FormData): Promise<boolean> {
    const hangUp = new AbortController();
    setError(null);
    setLive({ request: String(fields.get("message")), activities: [], cancel: () => hangUp.abort() });
    let failure: string | null = "The server did not answer. Reload the page, and try again.";
    try {
      const body = JSON.stringify(Object.fromEntries(fields));
      for await (const event of eventsOf(await fetch("/assistant", { method: "POST", body, signal: hangUp.signal }))) {
        if ("result" in event) failure = event.result?.tone === "error" ? event.result.message : null;
        else setLive((run) => run && { ...run, activities: [...run.activities, event.activity] });
      }
    } catch {
      if (hangUp.signal.aborted) failure = null;
    }
    setError(failure);
    startTransition(() => {
      // With the server away, a refresh would replace the page and lose what was typed on it.
      if (!failure) router.refresh();
      setLive(null);
    });
    return failure === null && !hangUp.signal.aborted;
  }

  return { live, error, start };
}
