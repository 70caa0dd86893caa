import { Check } from "lucide-react";
import { useRouter } from "next/navigation";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { closeModal } from "@/components/ui/modal";
import { MAX_QUERY_CHARS } from "@/lib/tickets/limits";
import { Keys } from "./keys";
import { matching, withEntries } from "./match-commands";
import type { Command } from "./registry";
import { useTicketSearch } from "./use-ticket-search";

type Entry = Command & { detail?: string };
type Props = { commands: Command[]; start: Command | undefined; typedAhead: string };

const reveal = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: "nearest" });

export function Palette({ commands, start, typedAhead }: Props): ReactNode {
  const router = useRouter();
  const id = useId();
  const [{ parent, typed, at }, setState] = useState({ parent: start, typed: typedAhead, at: 0 });
  const query = typed.trim();
  const search = useTicketSearch(parent ? "" : query);

  const found: Entry[] = (search?.hits ?? []).map((hit) => ({
    group: "Tickets",
    label: hit.subject || "(no subject)",
    detail: [hit.customer.email, hit.status].filter(Boolean).join(" · "),
    run: () => router.push(`/tickets/${hit.id}`),
  }));
  const everything = {
    group: "Tickets",
    label: `Search all tickets for “${query}”`,
    run: () => router.push(`/inbox?${new URLSearchParams({ q: query })}`),
  };
  const entries: Entry[] =
    parent && "menu" in parent
      ? matching(parent.menu(query), query)
      : [...matching(query ? withEntries(commands) : commands, query), ...found, ...(query ? [everything] : [])];

  function choose(entry: Entry | undefined): void {
    if (!entry) return;
    if ("run" in entry) {
      closeModal();
      entry.run();
    } else setState({ parent: entry, typed: "", at: 0 });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setState({ parent, typed, at: (at + step + entries.length) % entries.length || 0 });
    // A held key must not run on through a confirmation.
    else if (event.key === "Enter") choose(event.repeat ? undefined : entries[at]);
    else if (event.key === "Backspace" && parent && !typed) setState({ parent: undefined, typed, at: 0 });
    else return;
    event.preventDefault();
  }

  const placeholder = parent?.label ?? "Type a command, or search tickets";
  return (
    <>
      <input
        // biome-ignore lint/a11y/noAutofocus: a dialog takes the focus
        autoFocus
        role="combobox"
        aria-label={placeholder}
        aria-expanded
        aria-controls={id}
        aria-autocomplete="list"
        aria-activedescendant={entries[at] && `${id}-${at}`}
        autoComplete="off"
        autoCapitalize="off"
        maxLength={MAX_QUERY_CHARS}
        placeholder={placeholder}
        value={typed}
        onChange={({ target }) => setState({ parent, typed: target.value, at: 0 })}
        onKeyDown={onKeyDown}
        className="palette-input"
      />
      <div
        id={id}
        role="listbox"
        aria-label="Commands"
        aria-busy={!search}
        className="max-h-[min(24rem,55vh)] scroll-py-8 overflow-y-auto p-1.5 empty:hidden"
      >
        {[...new Set(entries.map(({ group }) => group))].map((group) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox cannot hold a fieldset
          <div key={group} role="group" aria-label={group}>
            <p aria-hidden className="eyebrow px-2.5 pt-2 pb-1">
              {group}
            </p>
            {entries.map(
              (entry, index) =>
                entry.group === group && (
                  // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the focus stays in the field, which takes the keys
                  <div
                    key={index}
                    id={`${id}-${index}`}
                    ref={index === at ? reveal : undefined}
                    role="option"
                    aria-selected={index === at}
                    onMouseDown={(event) => event.preventDefault()}
                    onMouseMove={() => index !== at && setState({ parent, typed, at: index })}
                    onClick={() => choose(entry)}
                    className="flex min-h-9 cursor-pointer items-center gap-3 rounded-md px-2.5 py-1 aria-selected:bg-hover pointer-coarse:min-h-11"
                  >
                    <span className={`min-w-0 grow ${entry.detail ? "truncate" : ""}`}>
                      <bdi>{entry.label}</bdi>
                    </span>
                    {entry.detail && (
                      <bdi className="max-w-1/2 shrink-0 truncate text-xs text-muted">{entry.detail}</bdi>
                    )}
                    {entry.current && <Check size={14} aria-label="current" className="shrink-0 text-accent" />}
                    {entry.keys && <Keys keys={entry.keys} />}
                  </div>
                ),
            )}
          </div>
        ))}
      </div>
      <p role="status" className="px-4 py-3 text-muted empty:p-0">
        {search?.failed
          ? "The search did not answer."
          : entries.length === 0 && (query ? "Nothing matches." : "Type a name.")}
      </p>
    </>
  );
}
