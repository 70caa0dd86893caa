import "server-only";
import { z } from "zod";
import { inWorkspace, only } from "@/db/client";
import { type Workspace, workspaces } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { knownDomain, knownLink } from "@/lib/markdown/link-policy";
import { productKey } from "@/lib/refunds/excluded-products";
import { checkbox } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { sha256 } from "@/lib/runtime/secrets";
import { limitsInput } from "./limits-input";
import { ruleChanges } from "./rule-changes";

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

/** One a line, since a title holds spaces and commas. */
const products = z
  .string("is required")
  .max(300_000, "is too long")
  .transform((text) =>
    text
      .toWellFormed()
      .split(/[\r\n]+/)
      .map((line) => line.replace(/[\s\p{Cc}]+/gu, " ").trim()),
  )
  .transform((lines) => [...new Map(lines.map((line) => [productKey(line), line])).values()].filter(productKey))
  .pipe(
    z.array(z.string().max(300, "has a line of more than 300 characters")).max(1000, "holds more than 1,000 entries"),
  );

export const settingsInput = z
  .object({
    stamp: z.string().max(100).optional(),
    refundWindowDays: wholeNumber(36_500),
    proposalLifetimeHours: wholeNumber(720),
    secondApprover: checkbox,
    limits: limitsInput,
    excludedProducts: products,
    knownDomains: list(knownDomain),
    knownLinks: list(knownLink),
  })
  .refine((input) => input.knownLinks.every((link) => input.knownDomains.includes(URL.parse(link)?.hostname ?? "")), {
    path: ["knownLinks"],
    error: "each address must be on one of the known domains",
  });

/** Stands for the settings as a page showed them, so that an old tab does not silently undo another admin's change. */
export function settingsStamp({ rules, knownDomains, knownLinks }: Workspace): string {
  return sha256(JSON.stringify([rules, knownDomains, knownLinks]));
}

export function updateSettings(admin: Person, input: z.infer<typeof settingsInput>): Promise<void> {
  const { stamp, knownDomains, knownLinks, ...rules } = input;
  return inWorkspace(admin, async (tx) => {
    const before = only(await tx.select().from(workspaces).for("no key update"));
    if (stamp !== undefined && stamp !== settingsStamp(before)) {
      const message =
        "The settings changed while this page was open. Reload to see them, or save again to replace them.";
      throw new Refusal("conflict", message, { reason: "settings_changed" });
    }
    await tx.update(workspaces).set({ rules: { ...before.rules, ...rules }, knownDomains, knownLinks });
    await record(tx, admin, { tool: "update_settings", args: input, decision: "allowed" });
    for (const change of ruleChanges(before.rules, rules))
      await record(tx, admin, { tool: "change_rule", ...change, decision: "allowed" });
  });
}
