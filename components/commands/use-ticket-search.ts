import { useEffect, useState } from "react";

const PAUSE = 120;
const SHOWN = 8;

export type Hit = { id: string; subject: string; status: string; customer: { email: string | null } };
type Search = { query: string; hits: Hit[]; failed?: boolean };

/** The tickets that match, once the typing pauses. Null while they are on their way. */
export function useTicketSearch(query: string): Search | null {
  const [search, setSearch] = useState<Search | null>(null);
  useEffect(() => {
    if (!query) return;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      try {
        const url = `/inbox/search?${new URLSearchParams({ q: query, limit: String(SHOWN) })}`;
        const { tickets } = await (await fetch(url, { signal: stop.signal })).json();
        setSearch({ query, hits: tickets ?? [], failed: !tickets });
      } catch {
        if (!stop.signal.aborted) setSearch({ query, hits: [], failed: true });
      }
    }, PAUSE);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [query]);
  if (!query) return { query, hits: [] };
  return search?.query === query ? search : null;
}
