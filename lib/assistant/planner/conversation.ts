import "server-only";
import { and, desc, eq, gt, isNull, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { type Run, runs } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { rowId } from "@/lib/runtime/inputs";
import { after, HOUR } from "@/lib/runtime/time";
import { stayingId } from "@/lib/tickets/load-ticket";

const TURNS_REMEMBERED = 5;
const REMEMBERED_FOR = 12 * HOUR;

export const conversationInput = z.object({ ticketId: rowId.nullish() });

export const keyOf = (caller: Caller): string | null => (caller.kind === "key" ? caller.keyId : null);

/** One caller on one screen. A colleague's words are never part of it. */
function ofConversation(caller: Caller, ticketId: string | null | undefined): SQL | undefined {
  const keyId = keyOf(caller);
  return and(
    eq(runs.memberId, caller.memberId),
    keyId ? eq(runs.keyId, keyId) : isNull(runs.keyId),
    ticketId ? eq(runs.ticketId, stayingId(ticketId)) : isNull(runs.ticketId),
  );
}

/** The runs that a follow-up can refer to, oldest first. */
export async function loadConversation(tx: Tx, caller: Caller, ticketId: string | null | undefined): Promise<Run[]> {
  const recent = and(ofConversation(caller, ticketId), gt(runs.createdAt, after(-REMEMBERED_FOR)));
  return (await tx.select().from(runs).where(recent).orderBy(desc(runs.id)).limit(TURNS_REMEMBERED)).reverse();
}

export async function forgetOldRuns(tx: Tx): Promise<void> {
  await tx.delete(runs).where(lt(runs.createdAt, after(-REMEMBERED_FOR)));
}

/** Its proposals and its audit events stay. */
export function clearConversation(caller: Caller, { ticketId }: z.infer<typeof conversationInput>): Promise<void> {
  return inWorkspace(caller, async (tx) => {
    await tx.delete(runs).where(ofConversation(caller, ticketId));
    await record(tx, caller, { tool: "clear_conversation", args: ticketId, decision: "allowed" });
  });
}
