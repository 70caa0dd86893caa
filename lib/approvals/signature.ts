import "server-only";
import type { Payload, Proposal } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { equalHashes, keyedHash, sha256 } from "@/lib/runtime/secrets";

type Terms = Pick<
  Proposal,
  | "id"
  | "workspaceId"
  | "ticketId"
  | "ticketRevision"
  | "payload"
  | "requestedBy"
  | "escalated"
  | "createdAt"
  | "expiresAt"
>;

// Arrays and not objects, because jsonb does not keep the order of keys.
function parameters(payload: Payload): unknown[] {
  if (payload.action !== "refund") {
    const restsOn =
      payload.action === "forward"
        ? [payload.contactId]
        : (payload.sources ?? []).map(({ articleId, version }) => [articleId, version]);
    return [payload.to, reveal(payload.subject), reveal(payload.body), ...restsOn];
  }
  const lines = payload.lines.map(({ key, quantity, amount }) => [key, quantity, amount]);
  return [
    payload.orderId,
    payload.order.version,
    payload.amount,
    payload.currency,
    lines,
    payload.shipping,
    payload.goodwill,
    // Absent fields add nothing, so that the fingerprints of version 0.1 still match.
    ...(payload.payment === undefined ? [] : [payload.payment]),
    ...(payload.account ? [[payload.account.id, payload.account.stripeId, payload.account.live]] : []),
  ];
}

/** Stands for everything that an approver agrees to. The card carries it, and approving sends it back. */
export function fingerprint(terms: Terms): string {
  const { workspaceId, ticketId, ticketRevision, id, payload, requestedBy, escalated, createdAt, expiresAt } = terms;
  return sha256(
    JSON.stringify([
      workspaceId,
      ticketId,
      ticketRevision,
      id,
      payload.action,
      parameters(payload),
      requestedBy,
      escalated,
      createdAt,
      expiresAt,
    ]),
  );
}

export function sign(terms: Terms, approverId: string, at: Date): string {
  return keyedHash("approval", [fingerprint(terms), approverId, at]);
}

/** The key is not in the database, so write access to it is not enough to forge or alter an approval. */
export function hasValidSignature(proposal: Proposal): boolean {
  const { status, decidedBy, decidedAt, signature } = proposal;
  if (status !== "approved" || !decidedBy || !decidedAt || !signature) return false;
  return equalHashes(signature, sign(proposal, decidedBy, decidedAt));
}
