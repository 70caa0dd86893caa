import "server-only";
import { eq } from "drizzle-orm";
import { only, type Tx } from "@/db/client";
import { type Proposal, proposals, type Ticket } from "@/db/schema";
import { found, Refusal } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";

/** A ticket's lock covers its proposals. Locks are always taken in the order ticket, member, order. */
export async function lockPendingProposal(tx: Tx, id: string): Promise<{ proposal: Proposal; ticket: Ticket }> {
  const [located] = await tx.select({ ticketId: proposals.ticketId }).from(proposals).where(eq(proposals.id, id));
  const ticket = await lockTicket(tx, found(located, "proposal").ticketId);
  const proposal = only(await tx.select().from(proposals).where(eq(proposals.id, id)));
  if (proposal.status !== "pending") {
    throw new Refusal("conflict", `This proposal has already been ${proposal.status}.`, {
      reason: `already_${proposal.status}`,
    });
  }
  return { proposal, ticket };
}
