import "server-only";
import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { members, sessions } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { SignedIn } from "@/lib/auth/directory";
import { found, Refusal } from "@/lib/runtime/refusal";

export const PERSONAS = ["agent", "supervisor", "admin"] as const;

export const personaInput = z.object({ role: z.enum(PERSONAS) });

/** Each persona is a member of its own, so "a second person" means the same in a sandbox as anywhere. */
export async function switchPersona(visitor: SignedIn, { role }: z.infer<typeof personaInput>): Promise<void> {
  if (!visitor.sandbox) throw new Refusal("forbidden", "Roles can be switched in a demo sandbox only.");
  await inWorkspace(visitor, async (tx) => {
    const [row] = await tx
      .select()
      .from(members)
      .where(and(eq(members.role, role), isNull(members.userId)));
    const persona = found(row, "persona");
    await tx.update(sessions).set({ memberId: persona.id }).where(eq(sessions.id, visitor.sessionId));
    await record(tx, visitor, {
      tool: "switch_persona",
      target: `member:${persona.id}`,
      decision: "allowed",
      reason: role,
    });
  });
}
