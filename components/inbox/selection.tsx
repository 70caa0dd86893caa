"use client";

import { createContext, type ReactNode, use, useMemo, useRef, useState } from "react";
import { type Command, useCommands } from "@/components/commands/registry";
import { type DeskActions, type Target, ticketCommands } from "@/components/tickets/ticket-commands";
import type { Choices } from "@/lib/tickets/view-desk";
import { BulkBar } from "./bulk-bar";
import { useRowCursor } from "./use-row-cursor";

type Selected = {
  has: (id: string) => boolean;
  toggle: (id: string, range?: boolean) => void;
  all: boolean;
  toggleAll: () => void;
};

const Context = createContext<Selected | null>(null);

type Props = {
  rows: Target[];
  /** Names the filters and the page. Another view starts with nothing selected. */
  view: string;
  choices: Choices;
  actions: DeskActions | undefined;
  children: ReactNode;
};

/** A ticket stays selected, as it was when it was ticked, even if new mail pushes its row off the page. */
export function Selection({ rows, view, choices, actions, children }: Props): ReactNode {
  const [state, setState] = useState({ view, selected: [] as Target[] });
  if (state.view !== view) setState({ view, selected: [] });
  const { selected } = state;
  const setSelected = (next: Target[]): void => setState({ view, selected: next });
  const ids = useMemo(() => rows.map(({ id }) => id), [rows]);
  const cursor = useRowCursor(ids);
  const anchor = useRef("");

  const has = (id: string): boolean => selected.some((target) => target.id === id);
  const add = (more: Target[]): void => setSelected([...selected, ...more.filter(({ id }) => !has(id))]);
  const clear = (): void => setSelected([]);
  const all = rows.length > 0 && ids.every(has);
  const toggleAll = (): void => (all ? clear() : add(rows));

  function toggle(id: string, range = false): void {
    const ends = [id, range && ids.includes(anchor.current) ? anchor.current : id].map((end) => ids.indexOf(end));
    anchor.current = id;
    if (has(id)) setSelected(selected.filter((target) => target.id !== id));
    else add(rows.slice(Math.min(...ends), Math.max(...ends) + 1));
  }

  useCommands(() => {
    const key = (keys: string, run: () => void): Command => ({ keys, run, label: keys, group: "", hidden: true });
    const moves = [key("j", () => cursor.move(1)), key("k", () => cursor.move(-1)), key("o", cursor.open)];
    if (!actions) return moves;
    const row = rows.filter(({ id }) => id === cursor.id());
    const [targets, group] = selected.length > 0 ? [selected, `${selected.length} selected`] : [row, "This ticket"];
    return [
      ...ticketCommands({ targets, group, choices, actions, onDone: selected.length > 0 ? clear : undefined }),
      ...moves,
      ...row.map(({ id }) => key("x", () => toggle(id))),
      key("Shift+x", toggleAll),
      key("Escape", clear),
    ];
  });

  return (
    <Context value={actions ? { has, toggle, all, toggleAll } : null}>
      {children}
      <BulkBar count={selected.length} onClear={clear} />
    </Context>
  );
}

/** A row's box, or without an id the box for all of them. Shift ticks every row since the last one. */
export function SelectBox({ id }: { id?: string }): ReactNode {
  const selected = use(Context);
  if (!selected) return <span className="w-4.5 shrink-0" />;
  return (
    <label className="flex shrink-0 cursor-pointer items-center self-stretch pr-3 pl-5 max-sm:pl-4">
      <input
        type="checkbox"
        aria-label={id ? "Select" : "Select all"}
        aria-describedby={id && `subject-${id}`}
        checked={id ? selected.has(id) : selected.all}
        onChange={({ nativeEvent }) =>
          id ? selected.toggle(id, (nativeEvent as MouseEvent).shiftKey) : selected.toggleAll()
        }
        className="mt-0 size-3.5 opacity-45 checked:opacity-100 focus-visible:opacity-100 in-[li:hover,label:hover]:opacity-100"
      />
    </label>
  );
}
