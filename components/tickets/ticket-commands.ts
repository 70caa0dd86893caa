import type { Command } from "@/components/commands/registry";
import { type Fields, send } from "@/components/ui/send";
import type { Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import type { Choices } from "@/lib/tickets/view-desk";
import { PRIORITY_LABELS } from "./priority-badge";
import { STATUS_LABELS } from "./status-labels";

/** A ticket as the page showed it. */
export type Target = Pick<Ticket, "id" | "revision" | "lastMessageAt" | "status" | "priority" | "assigneeId" | "tags">;
export type DeskActions = { change: FormAction; merge: FormAction };

export function targetOf({ id, revision, lastMessageAt, status, priority, assigneeId, tags }: Ticket): Target {
  return { id, revision, lastMessageAt, status, priority, assigneeId, tags };
}

export function targetFields(targets: Target[]): Fields {
  const seen = targets.flatMap(({ id, revision, lastMessageAt }) => [
    [`seen.${id}`, revision],
    [`seenAt.${id}`, lastMessageAt.getTime()],
  ]);
  return { "ticketIds[]": targets.map(({ id }) => id), ...Object.fromEntries(seen) };
}

type Scope = { targets: Target[]; group: string; choices: Choices; actions: DeskActions; onDone?: () => void };

/** What can be done to one ticket or to a selection. Approving and sending are left out on purpose. */
export function ticketCommands({ targets, group, choices, actions, onDone }: Scope): Command[] {
  if (targets.length === 0) return [];
  const submit = (action: FormAction, fields: Fields) => async (): Promise<void> => {
    if (await send(action, { ...targetFields(targets), ...fields })) onDone?.();
  };
  const entry = (label: string, fields: Fields, holds?: (target: Target) => boolean): Command => ({
    label,
    group,
    current: holds && targets.every(holds),
    run: submit(actions.change, fields),
  });
  const labelled = (change: "status" | "priority", labels: Record<string, string>) => (): Command[] =>
    Object.entries(labels).map(([value, label]) =>
      entry(label, { change, [change]: value }, (target) => target[change] === value),
    );

  function assignees(): Command[] {
    const people = choices.team.filter(({ assignable }) => assignable);
    return [...people, { id: null, name: "Nobody" }].map(({ id, name }) =>
      entry(name, { change: "assign", assignee: id ?? "nobody" }, ({ assigneeId }) => assigneeId === id),
    );
  }

  function tags(typed: string): Command[] {
    const held = [...new Set(targets.flatMap((target) => target.tags))];
    const missing = choices.tags.filter((tag) => !targets.every((target) => target.tags.includes(tag)));
    const isNew = typed !== "" && ![...held, ...missing].includes(typed);
    return [
      ...missing.map((tag) => entry(`Add ${tag}`, { change: "tag", tag })),
      ...(isNew ? [entry(`Create “${typed}”`, { change: "tag", tag: typed })] : []),
      ...held.map((tag) => entry(`Remove ${tag}`, { change: "untag", tag })),
    ];
  }

  const merge = {
    label: "Merge them into the oldest, and void what is pending. This cannot be undone.",
    group,
    run: submit(actions.merge, {}),
  };
  return [
    { ...entry("Assign to me", { change: "assign", assignee: choices.me }), keys: "i" },
    { label: "Assign to…", group, keys: "a", menu: assignees },
    { ...entry("Close", { change: "status", status: "closed" }), keys: "e" },
    { label: "Set status…", group, keys: "s", menu: labelled("status", STATUS_LABELS) },
    { label: "Set priority…", group, keys: "p", menu: labelled("priority", PRIORITY_LABELS) },
    { label: "Tag…", group, keys: "t", menu: tags },
    ...(targets.length > 1 ? [{ label: "Merge…", group, keys: "m", menu: () => [merge], confirms: true }] : []),
  ];
}
