import "server-only";
import type { Tx } from "@/db/client";
import { type AuditEvent, auditEvents } from "@/db/schema";
import type { Actor } from "@/lib/auth/actor";
import { keyedHash } from "@/lib/runtime/secrets";

export type Step = {
  tool: string;
  /** A kind and an id, such as `ticket:…`. */
  target?: string | undefined;
  /** Stored as a keyed hash: equal arguments can be spotted, and guessed ones cannot be confirmed. */
  args?: unknown;
  decision: AuditEvent["decision"];
  /** A fixed word, never text from a message, a model or a person. */
  reason?: string;
};

function principal(actor: Actor): string {
  if (actor.kind === "system") return "system";
  return actor.kind === "key" ? `key:${actor.keyId}` : `member:${actor.memberId}`;
}

/** Shares the caller's transaction, so a step and its record commit together or not at all. */
export function record(tx: Tx, actor: Actor, step: Step): Promise<void> {
  return recordAll(tx, [{ actor, ...step }]);
}

export async function recordAll(tx: Tx, steps: (Step & { actor: Actor })[]): Promise<void> {
  const events = steps.map(({ actor, tool, target, args, decision, reason }) => ({
    runId: actor.runId,
    tool,
    principal: principal(actor),
    memberId: actor.kind === "system" ? null : actor.memberId,
    target,
    argsHash: keyedHash("audit", [actor.workspaceId, tool, args ?? target ?? null]),
    decision,
    reason: reason ?? "ok",
  }));
  await tx.insert(auditEvents).values(events);
}
