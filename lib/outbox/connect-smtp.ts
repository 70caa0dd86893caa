import "server-only";
import { eq } from "drizzle-orm";
import type { z } from "zod";
import { inWorkspace } from "@/db/client";
import { outbox, smtpServers } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import {
  accountInput,
  allowConnection,
  oneLine,
  openAccount,
  sealAccount,
  typedAccount,
} from "@/lib/mail-servers/account";
import { emailAddress } from "@/lib/runtime/email";
import { found } from "@/lib/runtime/refusal";
import { openSmtp } from "./open-smtp";
import { loadSmtpServer } from "./smtp-server";
import { wireAddress } from "./wire-address";

export const smtpInput = accountInput.extend({
  fromAddress: emailAddress.transform((address) => wireAddress(address) ?? "").pipe(emailAddress),
  fromName: oneLine(100).trim(),
});

const isQueued = eq(outbox.state, "queued");

/** Nothing is stored unless the server accepts the login. Queued mail is then tried at once, and held mail stays. */
export async function connectSmtp(admin: Person, typed: z.infer<typeof smtpInput>): Promise<void> {
  await allowConnection(admin);
  const account = typedAccount(typed, await inWorkspace(admin, loadSmtpServer));
  (await openSmtp(account)).close();

  const { workspaceId, ...sealed } = sealAccount(admin.workspaceId, account);
  const stored = {
    ...sealed,
    fromAddress: typed.fromAddress,
    fromName: typed.fromName,
    trouble: null,
    restUntil: null,
  };
  await inWorkspace(admin, async (tx) => {
    const dueAt = new Date();
    const queued = await tx.update(outbox).set({ dueAt }).where(isQueued).returning({ id: outbox.id });
    await enqueue(
      tx,
      admin,
      "send-mail",
      queued.map(({ id }) => id),
      dueAt,
    );
    await tx.insert(smtpServers).values(stored).onConflictDoUpdate({ target: smtpServers.workspaceId, set: stored });
    await record(tx, admin, { tool: "connect_smtp", args: [account.host, account.username], decision: "allowed" });
  });
  wake("send-mail");
}

/** Signs in, and sends nothing. */
export async function testSmtp(admin: Person): Promise<void> {
  await allowConnection(admin);
  const server = found(await inWorkspace(admin, loadSmtpServer), "mail server");
  (await openSmtp(openAccount(server))).close();
  await inWorkspace(admin, async (tx) => {
    await tx.update(smtpServers).set({ trouble: null, restUntil: null });
    await record(tx, admin, { tool: "test_smtp", decision: "succeeded" });
  });
}

/** Queued mail is held, so that it does not leave when a server is connected weeks later. */
export function disconnectSmtp(admin: Person): Promise<void> {
  return inWorkspace(admin, async (tx) => {
    const held = await tx
      .update(outbox)
      .set({ state: "held", dueAt: null, problem: null, answer: null })
      .where(isQueued)
      .returning({ id: outbox.id, ticketId: outbox.ticketId });
    found((await tx.delete(smtpServers).returning({ id: smtpServers.id }))[0], "mail server");
    await record(tx, admin, { tool: "disconnect_smtp", decision: "allowed" });
    for (const { id, ticketId } of held) {
      await record(tx, admin, {
        tool: "deliver_mail",
        target: `ticket:${ticketId}`,
        args: id,
        decision: "allowed",
        reason: "held",
      });
    }
  });
}
