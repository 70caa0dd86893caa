import { z } from "zod";

/** A form as an object. Fields named `group.key` are gathered under `group`. */
export function formFields(form: unknown): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  const groups = new Map<string, [string, unknown][]>();
  for (const [name, value] of form instanceof FormData ? form : []) {
    const [group = "", key] = name.split(".");
    if (key === undefined) fields.set(name, value);
    else if (groups.has(group)) groups.get(group)?.push([key, value]);
    else groups.set(group, [[key, value]]);
  }
  for (const [group, entries] of groups) fields.set(group, Object.fromEntries(entries));
  return Object.fromEntries(fields);
}

/** What a refused request was aimed at, for the audit log. Only a well-formed id gets there. */
export function targetOf({ proposalId, ticketId }: Record<string, unknown>): string | undefined {
  if (z.uuid().safeParse(proposalId).success) return `proposal:${proposalId}`;
  return z.uuid().safeParse(ticketId).success ? `ticket:${ticketId}` : undefined;
}
