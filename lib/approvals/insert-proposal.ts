import "server-only";
import { v7 } from "uuid";
import { only, type Tx } from "@/db/client";
import { type Payload, type Proposal, proposals, type Rules, type Ticket } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { after, HOUR } from "@/lib/runtime/time";
import { fingerprint } from "./signature";
import { voidPending } from "./void-pending";

type Request<P extends Payload> = {
  /** Locked by the caller, with the revision that the proposal is based on. */
  ticket: Ticket;
  payload: P;
  decision: "confirm" | "escalate";
  rule: string;
  rules: Rules;
  now: Date;
};

/** A proposal is never changed. A new one takes the place of the ticket's open one, which is voided. */
export async function insertProposal<P extends Payload>(
  tx: Tx,
  caller: Caller,
  request: Request<P>,
): Promise<Proposal<P>> {
  const { ticket, payload, decision, rule, rules, now } = request;
  const { action } = payload;
  await voidPending(tx, caller, ticket.id, action, "replaced");

  const terms = {
    id: v7(),
    workspaceId: caller.workspaceId,
    ticketId: ticket.id,
    ticketRevision: ticket.revision,
    payload,
    requestedBy: caller.memberId,
    escalated: decision === "escalate",
    createdAt: now,
    expiresAt: after(rules.proposalLifetimeHours * HOUR, now),
  };
  const row = only(
    await tx
      .insert(proposals)
      .values({ ...terms, action, fingerprint: fingerprint(terms) })
      .returning(),
  );
  await record(tx, caller, {
    tool: `propose_${action}`,
    target: `proposal:${row.id}`,
    args: row.fingerprint,
    decision,
    reason: rule,
  });
  return { ...row, payload };
}
