import "server-only";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Message, messages, type Proposal, proposals } from "@/db/schema";
import { withMerged } from "./load-ticket";

export type LastReply = Pick<Proposal, "decidedBy" | "decidedAt">;

export async function loadLastReply(tx: Tx, ticketId: string): Promise<LastReply | undefined> {
  const sent = sql`${proposals.action} = 'reply' and ${proposals.status} = 'approved'`;
  const [last] = await tx
    .select({ decidedBy: proposals.decidedBy, decidedAt: proposals.decidedAt })
    .from(proposals)
    .where(and(sql`${proposals.ticketId} = any(${withMerged(ticketId)})`, sent))
    .orderBy(desc(proposals.decidedAt))
    .limit(1);
  return last;
}

export const countReplies = (thread: Message[]): number => thread.filter(({ author }) => author === "support").length;

/**
 * Whether a reply has gone out since a draft's author saw `seen` of them. The caller holds the ticket's lock.
 * A ticket has one pending reply, so none can go out while the draft is on its card: the answer holds until it is sent.
 */
export async function crossesReply(tx: Tx, ticketId: string, seen: number | undefined): Promise<boolean> {
  if (seen === undefined) return false;
  return (await tx.$count(messages, and(eq(messages.ticketId, ticketId), eq(messages.author, "support")))) > seen;
}
