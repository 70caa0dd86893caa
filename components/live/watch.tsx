"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { PageState, Pulse } from "@/lib/live/page-state";
import { watch } from "./poll";

// No card can displace the field for a request to the assistant.
const FIELD = "form :is(input, textarea):not([name=message], [type=checkbox])";

type Props = {
  query: Record<string, string>;
  shown: PageState;
  /** What to say when a change waits for a click. */
  news?: string;
  /** Every change waits for a click. */
  manual?: boolean;
};

/** A new card could take the place of one that is about to be approved, or of a form in use. One that goes takes its editor along. */
function wouldDisplace(shown: string[], next: string[], edited: Element[]): boolean {
  if (next.some((id) => !shown.includes(id))) return shown.length > 1 || edited.length > 0;
  return edited.some((field) => shown.some((id) => !next.includes(id) && field.closest(`[id="${id}"]`)));
}

/** Renders the page again when the server's version of it has changed, which keeps what is typed, ticked and focused. */
export function Watch({ query, shown, news, manual }: Props): ReactNode {
  const router = useRouter();
  const [held, setHeld] = useState<PageState | null>(null);
  const edited = useRef(new Set<Element>());

  useEffect(() => {
    const note = ({ target }: Event): void => {
      if (target instanceof Element && target.matches(FIELD)) edited.current.add(target);
    };
    function onPulse({ version, targets }: Pulse): void {
      const changed = version !== shown.version;
      const fields = [...edited.current].filter((field) => field.isConnected);
      const hold = changed && (manual || wouldDisplace(shown.targets, targets, fields));
      setHeld(hold ? shown : null);
      if (changed && !hold) router.refresh();
    }
    document.addEventListener("input", note);
    const unwatch = watch({ query, onPulse });
    return () => {
      document.removeEventListener("input", note);
      unwatch();
    };
  }, [query, shown, manual, router]);

  return (
    <div aria-live="polite">
      {held === shown && (
        <p className="floating top-3">
          {news}
          <button type="button" className="link" onClick={() => router.refresh()}>
            Show
          </button>
        </p>
      )}
    </div>
  );
}
