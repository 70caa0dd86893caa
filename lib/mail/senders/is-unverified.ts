import type { Message } from "@/db/schema";
import { isProof } from "./check-sender";

/** A message that counts as the customer's without proof. Proof of a forwarder or a form is no proof of the requester. */
export function isUnverified(
  message: Pick<Message, "author" | "kind" | "confirmed" | "senderCheck" | "claim">,
): boolean {
  const { author, kind, confirmed, senderCheck, claim } = message;
  return author === "customer" && kind === "message" && !confirmed && (Boolean(claim) || !isProof(senderCheck));
}
