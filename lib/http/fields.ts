import { z } from "zod";

function append<T>(map: Map<string, T[]>, name: string, value: T): void {
  if (!map.get(name)?.push(value)) map.set(name, [value]);
}

/** A form as an object. Fields named `group.key` are gathered under `group`, and those named `list[]` in an array. */
export function formFields(form: unknown): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  const lists = new Map<string, unknown[]>();
  const groups = new Map<string, [string, unknown][]>();
  for (const [name, value] of form instanceof FormData ? form : []) {
    const [group = "", key] = name.split(".");
    if (name.endsWith("[]")) append(lists, name, value);
    else if (key === undefined) fields.set(name, value);
    else append(groups, group, [key, value]);
  }
  for (const [group, entries] of groups) fields.set(group, Object.fromEntries(entries));
  for (const [name, values] of lists) fields.set(name.slice(0, -2), values);
  return Object.fromEntries(fields);
}

/** What a refused request was aimed at, for the audit log. Only a well-formed id gets there. */
export function targetOf({ proposalId, ticketId }: Record<string, unknown>): string | undefined {
  if (z.uuid().safeParse(proposalId).success) return `proposal:${proposalId}`;
  return z.uuid().safeParse(ticketId).success ? `ticket:${ticketId}` : undefined;
}
