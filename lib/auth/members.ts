import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { type Member, members } from "@/db/schema";
import { ROLES, type Role } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import { emailAddress } from "@/lib/runtime/email";
import { typedText } from "@/lib/runtime/inputs";
import { found } from "@/lib/runtime/refusal";
import type { System } from "./actor";
import { registerMember } from "./directory";
import { hashPassword, newPassword } from "./passwords";

export const roleInput = z.enum(ROLES, `must be one of ${ROLES.join(", ")}`);
export const memberInput = z.object({
  name: typedText(100),
  email: emailAddress,
  password: newPassword,
  role: roleInput,
});

export async function addMember(operator: System, input: z.infer<typeof memberInput>): Promise<Member> {
  const { name, email, password, role } = input;
  const login = { email, passwordHash: await hashPassword(password) };
  const member = await registerMember(operator.workspaceId, { name, role, login });
  await inWorkspace(operator, (tx) =>
    record(tx, operator, { tool: "add_member", target: `member:${member.id}`, decision: "allowed", reason: role }),
  );
  return member;
}

export function setRole(operator: System, memberId: string, role: Role): Promise<void> {
  return inWorkspace(operator, async (tx) => {
    const [member] = await tx.update(members).set({ role }).where(eq(members.id, memberId)).returning();
    const target = `member:${found(member, "member").id}`;
    await record(tx, operator, { tool: "set_role", target, decision: "allowed", reason: role });
  });
}

/** Holds the member's role still, and makes their approvals queue up, so two cannot both fit under one daily cap. */
export async function lockMember(tx: Tx, memberId: string): Promise<Member> {
  return only(await tx.select().from(members).where(eq(members.id, memberId)).for("no key update"));
}
