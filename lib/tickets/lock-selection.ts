import "server-only";
import { inArray } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "@/db/client";
import { type Ticket, tickets } from "@/db/schema";
import { rowId } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";

export function selectionInput(max: number): z.ZodType<string[], unknown> {
  return z
    .array(rowId, "select a ticket")
    .min(1, "select a ticket")
    .max(max, `select up to ${max} tickets`)
    .transform((ids) => [...new Set(ids.map((id) => id.toLowerCase()))]);
}

/** Always in the order of their ids, so two selections that overlap cannot each wait for the other. */
export async function lockSelection(tx: Tx, ids: string[]): Promise<Ticket[]> {
  const locked = await tx
    .select()
    .from(tickets)
    .where(inArray(tickets.id, ids))
    .orderBy(tickets.id)
    .for("no key update");
  found(locked[ids.length - 1], "ticket");
  if (locked.some(({ mergedInto }) => mergedInto)) {
    throw new Refusal("conflict", "A selected ticket has been merged into another. Nothing was changed.", {
      reason: "merged",
    });
  }
  return locked;
}
