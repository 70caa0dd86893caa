import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import { type Person, personActor } from "@/lib/auth/actor";
import { registerWorkspace } from "@/lib/auth/directory";
import { hashPassword, newPassword } from "@/lib/auth/passwords";
import { emailAddress } from "@/lib/runtime/email";
import { typedText } from "@/lib/runtime/inputs";
import { DEFAULT_RULES } from "./default-rules";

export const workspaceInput = z.object({
  workspaceName: typedText(100),
  adminName: z.string().trim().max(100).optional(),
  email: emailAddress,
  password: newPassword,
});

/** Returns the new workspace's admin. From the web it needs the setup token; the command line needs none. */
export async function createWorkspace(input: z.infer<typeof workspaceInput>, setupToken?: string): Promise<Person> {
  const login = { email: input.email, passwordHash: await hashPassword(input.password) };
  const admin = personActor(
    await registerWorkspace(
      { name: input.workspaceName, rules: DEFAULT_RULES, sandboxUntil: null },
      { name: input.adminName || input.email, role: "admin", login },
      setupToken,
    ),
  );
  await inWorkspace(admin, (tx) => record(tx, admin, { tool: "create_workspace", decision: "allowed" }));
  return admin;
}
