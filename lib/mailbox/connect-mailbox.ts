import "server-only";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { leftMails, type Mailbox, mailboxes } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import {
  type Account,
  accountInput,
  allowConnection,
  lockMailSettings,
  oneLine,
  openAccount,
  sealAccount,
  typedAccount,
} from "@/lib/mail-servers/account";
import { found } from "@/lib/runtime/refusal";
import { MINUTE } from "@/lib/runtime/time";
import { examine, type Folder, withImap } from "./imap";
import { RESTART } from "./lease";

export const mailboxInput = accountInput.extend({
  username: accountInput.shape.username.min(1, "is required"),
  folder: oneLine(500)
    .trim()
    .min(1, "is required")
    .overwrite((name) => name.replace(/^inbox$/i, "INBOX")),
  existing: z.enum(["leave", "take"], "choose what happens to the mail that is already there"),
});

export async function loadMailbox(tx: Tx): Promise<Mailbox | undefined> {
  return (await tx.select().from(mailboxes))[0];
}

function lookInto(account: Account, folder: string): Promise<Folder> {
  return withImap(account, AbortSignal.timeout(MINUTE), (imap) => examine(imap, folder));
}

/** Nothing is stored unless the folder opens. The same account and folder keep their place, so no mail is missed. */
export async function connectMailbox(admin: Person, typed: z.infer<typeof mailboxInput>): Promise<void> {
  await allowConnection(admin);
  const account = typedAccount(typed, await inWorkspace(admin, loadMailbox));
  const { folder, existing } = typed;
  const { uidValidity, highestUid } = await lookInto(account, folder);
  const { host, username, port, security, password } = sealAccount(admin.workspaceId, account);
  const login = { port, security, password, trouble: null, ...RESTART };

  async function update(tx: Tx, current: Mailbox): Promise<Mailbox> {
    const takesLeftMail = existing === "take" && current.leaveThrough + (await tx.$count(leftMails)) > 0;
    const cursor = takesLeftMail ? { lastUid: 0, leaveThrough: 0, recheckThrough: 0 } : {};
    const saved = only(
      await tx
        .update(mailboxes)
        .set({ ...login, ...cursor })
        .returning(),
    );
    if (takesLeftMail) await tx.delete(leftMails);
    return saved;
  }

  async function replace(tx: Tx): Promise<Mailbox> {
    await tx.delete(mailboxes);
    const leaveThrough = existing === "leave" ? highestUid : 0;
    return only(
      await tx
        .insert(mailboxes)
        .values({ host, username, folder, uidValidity, leaveThrough, ...login })
        .returning(),
    );
  }

  await inWorkspace(admin, async (tx) => {
    await lockMailSettings(tx, admin);
    const current = await loadMailbox(tx);
    const same = current?.host === host && current.username === username && current.folder === folder;
    const { id } = await (same ? update(tx, current) : replace(tx));
    const reason = `${existing}_existing`;
    await record(tx, admin, {
      tool: "connect_mailbox",
      target: `mailbox:${id}`,
      args: [host, username],
      decision: "allowed",
      reason,
    });
  });
}

/** Returns how many mails the folder holds. A pass ends any wait after a failure. */
export async function testMailbox(admin: Person): Promise<number> {
  await allowConnection(admin);
  const mailbox = found(await inWorkspace(admin, loadMailbox), "mailbox");
  const { count } = await lookInto(openAccount(mailbox), mailbox.folder);
  await inWorkspace(admin, async (tx) => {
    if (mailbox.trouble) await tx.update(mailboxes).set({ ...RESTART, trouble: null });
    await record(tx, admin, { tool: "test_mailbox", target: `mailbox:${mailbox.id}`, decision: "succeeded" });
  });
  return count;
}

export function disconnectMailbox(admin: Person): Promise<void> {
  return inWorkspace(admin, async (tx) => {
    const { id } = found((await tx.delete(mailboxes).returning({ id: mailboxes.id }))[0], "mailbox");
    await record(tx, admin, { tool: "disconnect_mailbox", target: `mailbox:${id}`, decision: "allowed" });
  });
}
