import { useEffect, useRef } from "react";
import { lastList } from "./last-list";

const linkOf = (id: string | undefined): HTMLElement | null => document.querySelector(`[data-ticket="${id}"] a`);

const focusedId = (): string | undefined =>
  document.activeElement?.closest<HTMLElement>("[data-ticket]")?.dataset.ticket;

type Cursor = { id: () => string | undefined; move: (step: 1 | -1) => void; open: () => void };

/** The cursor is the browser's focus, so a screen reader follows it and Enter opens the row. */
export function useRowCursor(ids: string[]): Cursor {
  const place = useRef(-1);

  useEffect(() => {
    // The row under the cursor has left the list, so the one in its place takes over.
    const lost = place.current >= 0 && document.activeElement === document.body;
    const next = lost ? ids[Math.min(place.current, ids.length - 1)] : lastList.openedId;
    linkOf(next)?.focus({ preventScroll: lost });
    Object.assign(lastList, { href: location.pathname + location.search, ids, openedId: undefined });

    const track = (): void => {
      place.current = ids.indexOf(focusedId() ?? "");
    };
    const stop = new AbortController();
    track();
    for (const type of ["focusin", "click"]) document.addEventListener(type, track, { signal: stop.signal });
    return () => stop.abort();
  }, [ids]);

  return {
    id: focusedId,
    move: (step) => linkOf(ids[Math.max(0, ids.indexOf(focusedId() ?? "") + step)])?.focus(),
    open: () => linkOf(focusedId())?.click(),
  };
}
