import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { proposals } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { rowId, typedText } from "@/lib/runtime/inputs";
import { lockPendingProposal } from "./lock-proposal";

export const declineInput = z.object({ proposalId: rowId, reason: typedText(500) });

export function declineProposal(person: Person, input: z.infer<typeof declineInput>): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const { proposal } = await lockPendingProposal(tx, input.proposalId);
    await tx
      .update(proposals)
      .set({
        status: "declined",
        decidedBy: person.memberId,
        decidedAt: new Date(),
        declineReason: untrusted(input.reason),
      })
      .where(eq(proposals.id, proposal.id));
    const target = `proposal:${proposal.id}`;
    await record(tx, person, { tool: "decline_proposal", target, args: proposal.fingerprint, decision: "declined" });
  });
}
