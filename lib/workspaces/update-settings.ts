import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { workspaces } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { knownDomain, knownLink } from "@/lib/markdown/link-policy";
import { checkbox } from "@/lib/runtime/inputs";
import { loadWorkspace } from "./load-workspace";

function wholeNumber(max: number): z.ZodType<number> {
  const error = `must be a whole number from 1 to ${max.toLocaleString("en")}`;
  return z.coerce.number(error).int(error).min(1, error).max(max, error);
}

function list(entry: z.ZodType<string, string>): z.ZodType<string[]> {
  return z
    .string()
    .max(50_000)
    .transform((text) => text.split(/,?\s+/).filter(Boolean))
    .pipe(z.array(entry).max(200, "holds more than 200 entries"))
    .transform((entries) => [...new Set(entries)]);
}

export const settingsInput = z
  .object({
    refundWindowDays: wholeNumber(36_500),
    proposalLifetimeHours: wholeNumber(720),
    secondApprover: checkbox,
    knownDomains: list(knownDomain),
    knownLinks: list(knownLink),
  })
  .refine((input) => input.knownLinks.every((link) => input.knownDomains.includes(URL.parse(link)?.hostname ?? "")), {
    path: ["knownLinks"],
    error: "each address must be on one of the known domains",
  });

export function updateSettings(admin: Person, input: z.infer<typeof settingsInput>): Promise<void> {
  const { knownDomains, knownLinks, ...changed } = input;
  return inWorkspace(admin, async (tx) => {
    const { rules } = await loadWorkspace(tx);
    await tx.update(workspaces).set({ rules: { ...rules, ...changed }, knownDomains, knownLinks });
    await record(tx, admin, { tool: "update_settings", args: input, decision: "allowed" });
  });
}
