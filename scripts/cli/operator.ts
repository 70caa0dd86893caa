import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { z } from "zod";
import { SCOPES } from "@/db/vocabulary";
import { type System, systemActor } from "@/lib/auth/actor";
import { createKey } from "@/lib/auth/create-key";
import { findLogin } from "@/lib/auth/directory";
import { addMember, memberInput, roleInput, setRole } from "@/lib/auth/members";
import { emailAddress } from "@/lib/runtime/email";
import { openStorage } from "@/lib/runtime/open-storage";
import { parseInput } from "@/lib/runtime/parse-input";
import { found, Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { createWorkspace, workspaceInput } from "@/lib/workspaces/create-workspace";

/** A command with required string options, which prints its result as lines or, with --json, as one object. */
function command<Name extends string>(
  names: Name[],
  run: (options: Record<Name, string>) => Promise<Record<string, string>>,
): (args: string[]) => Promise<void> {
  return async (args) => {
    const strings = Object.fromEntries(names.map((name) => [name, { type: "string" } as const]));
    const values: Record<string, unknown> = parseArgs({
      args,
      options: { ...strings, json: { type: "boolean" } },
    }).values;
    const missing = names.filter((name) => values[name] === undefined);
    if (missing.length > 0)
      throw new Refusal("invalid_input", `Missing ${missing.map((name) => `--${name}`).join(" and ")}.`);

    const storage = await openStorage(settings());
    const result = await run(values as Record<Name, string>).finally(storage.close);
    const lines = Object.entries(result).map(([name, value]) => `${name}: ${value}`);
    console.log(values.json ? JSON.stringify(result) : lines.join("\n"));
  };
}

/** From standard input, because arguments show in the process list and the shell's history. */
async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) throw new Refusal("invalid_input", "Pipe the password to standard input: see --help.");
  return (await text(process.stdin)).replace(/\r?\n$/, "");
}

async function memberByEmail(email: string): Promise<{ operator: System; memberId: string }> {
  const { member } = found(await findLogin(parseInput(emailAddress, email)), "member");
  return { operator: systemActor(member.workspaceId), memberId: member.id };
}

export const workspaceCreate = command(["name", "admin-email"], async (options) => {
  const input = { workspaceName: options.name, email: options["admin-email"], password: await readPassword() };
  const { workspaceId, memberId } = await createWorkspace(parseInput(workspaceInput, input));
  return { workspaceId, apiKey: await createKey(systemActor(workspaceId), memberId, SCOPES) };
});

export const memberAdd = command(["admin-email", "email", "name", "role"], async (options) => {
  const input = parseInput(memberInput, { ...options, password: await readPassword() });
  const { operator } = await memberByEmail(options["admin-email"]);
  return { memberId: (await addMember(operator, input)).id };
});

export const memberSetRole = command(["email", "role"], async (options) => {
  const { role } = parseInput(z.object({ role: roleInput }), options);
  const { operator, memberId } = await memberByEmail(options.email);
  await setRole(operator, memberId, role);
  return { memberId, role };
});

export const keyCreate = command(["email", "scopes"], async (options) => {
  const scope = z.enum(SCOPES, `must be among ${SCOPES.join(", ")}`);
  const { scopes } = parseInput(z.object({ scopes: z.array(scope) }), { scopes: options.scopes.split(",") });
  const { operator, memberId } = await memberByEmail(options.email);
  return { apiKey: await createKey(operator, memberId, scopes) };
});
