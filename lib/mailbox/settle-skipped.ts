import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { mailboxes, skippedMails } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { rowId } from "@/lib/runtime/inputs";
import { found } from "@/lib/runtime/refusal";
import { RESTART } from "./lease";

export const skippedInput = z.object({ skippedId: rowId, choice: z.enum(["retry", "dismiss"]) });

/** Tries a skipped mail again, or takes it off the list. Either way it stays in the mailbox. */
export function settleSkipped(admin: Person, { skippedId, choice }: z.infer<typeof skippedInput>): Promise<void> {
  return inWorkspace(admin, async (tx) => {
    const chosen = eq(skippedMails.id, skippedId);
    const { mailboxId, uid } = found((await tx.select().from(skippedMails).where(chosen))[0], "mail");
    if (choice === "retry") {
      await tx.update(mailboxes).set(RESTART);
      await tx
        .update(skippedMails)
        .set({ retryAt: new Date(0) })
        .where(chosen);
    } else await tx.delete(skippedMails).where(chosen);
    await record(tx, admin, {
      tool: "settle_skipped_mail",
      target: `mailbox:${mailboxId}`,
      args: uid,
      decision: "allowed",
      reason: choice,
    });
  });
}
