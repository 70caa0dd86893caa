import "server-only";
import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { type Mailbox, SECURITIES } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { charge } from "@/lib/auth/rate-limit";
import { Refusal } from "@/lib/runtime/refusal";
import { decrypt, encrypt } from "@/lib/runtime/secrets";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { Trouble } from "./troubles";

export type Endpoint = Pick<Mailbox, "host" | "port" | "security" | "username">;
/** With the password in the clear. It lives for one connection. */
export type Account = Endpoint & { secret: string };
type Stored = Endpoint & Pick<Mailbox, "workspaceId" | "password">;

export const oneLine = (max: number) =>
  z
    .string("is required")
    .max(max, `is longer than ${max} characters`)
    .regex(/^\P{Cc}*$/u, "must be one line of text");

const HOST = "must be a name such as mail.example.com, with no port";
const PORT = "must be a whole number from 1 to 65535";

export const accountInput = z.object({
  host: z
    .string("is required")
    .trim()
    .max(253, HOST)
    .overwrite((host) => host.replace(/^\[(.*)\]$/, "$1"))
    .refine((host) => isIP(host) !== 0 || /^[\p{L}\p{M}\p{N}_.-]+$/u.test(host), HOST)
    // This also writes 0x7f.1 and 2130706433 as the addresses that they are.
    .overwrite((host) => (isIP(host) ? host : domainToASCII(host)))
    .min(1, HOST),
  port: z.coerce.number(PORT).int(PORT).min(1, PORT).max(65535, PORT),
  security: z.enum(SECURITIES),
  username: oneLine(320).trim(),
  password: oneLine(1000),
});

/** A password opens only for the workspace and the very server that it was typed for. */
function binding(workspaceId: string, { host, port, security, username }: Endpoint): unknown {
  return ["mail", workspaceId, host, port, security, username];
}

export function sealAccount(workspaceId: string, { secret, ...endpoint }: Account): Stored {
  return { ...endpoint, workspaceId, password: encrypt(secret, binding(workspaceId, endpoint)) };
}

export function openAccount({ workspaceId, password, host, port, security, username }: Stored): Account {
  const endpoint = { host, port, security, username };
  const secret = decrypt(password, binding(workspaceId, endpoint));
  if (secret === null) throw new Trouble("password_unusable");
  return { ...endpoint, secret };
}

/** The account that a form names. An empty password means the stored one, unless the form names another server. */
export function typedAccount(typed: z.infer<typeof accountInput>, stored: Stored | undefined): Account {
  const { host, port, security, username, password } = typed;
  const endpoint = { host, port, security, username };
  if (password && !username) throw new Refusal("invalid_input", "A password needs a user name.");
  const secret = password || (stored && decrypt(stored.password, binding(stored.workspaceId, endpoint)));
  if (username && !secret) {
    const message = "Enter the password. A stored one is used only for the same host, port, encryption and user.";
    throw new Refusal("invalid_input", message, { reason: "password_needed" });
  }
  return { ...endpoint, secret: secret ?? "" };
}

/** Comes before every connection that an admin's click makes. */
export async function allowConnection(admin: Person): Promise<void> {
  if ((await inWorkspace(admin, loadWorkspace)).sandboxUntil) {
    throw new Refusal("forbidden", "A demo sandbox cannot connect a mail server.", { reason: "sandbox" });
  }
  await charge("modelCheck", `mail ${admin.workspaceId}`);
}

/** Two admins who save at once take turns. */
export async function lockMailSettings(tx: Tx, { workspaceId }: Person): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`mail settings ${workspaceId}`}, 0))`);
}
