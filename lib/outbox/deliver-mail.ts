import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type SmtpServer, smtpServers } from "@/db/schema";
import type { System } from "@/lib/auth/actor";
import { openAccount } from "@/lib/mail-servers/account";
import { Trouble } from "@/lib/mail-servers/troubles";
import { after, MINUTE } from "@/lib/runtime/time";
import { type LockedMail, lockMail } from "./lock-mail";
import { type Move, moveMail } from "./move-mail";
import { type Outcome, openSmtp, type Smtp } from "./open-smtp";
import { prepareMail } from "./prepare-mail";
import { loadSmtpServer } from "./smtp-server";

/** The waits between attempts: about a day in all. */
export const RETRY_MINUTES = [1, 2, 5, 15, 30, 60, 120, 240, 480, 480];
const REST_MS = MINUTE / 2;

function moveAfter(outcome: Outcome, attempts: number): Move {
  if (outcome.state === "sent") return { ...outcome, sentAt: new Date() };
  if (outcome.state !== "queued") return outcome;
  const wait = RETRY_MINUTES[attempts - 1];
  return wait ? { ...outcome, attempts, dueAt: after(wait * MINUTE) } : { ...outcome, attempts, state: "failed" };
}

/** Does the work only if the mail is queued and due, so a job that is repeated or overtaken does nothing. */
function ifQueued<T>(
  actor: System,
  id: string,
  work: (tx: Tx, locked: LockedMail, server: SmtpServer) => Promise<T>,
): Promise<T | undefined> {
  return inWorkspace(actor, async (tx) => {
    const locked = await lockMail(tx, id);
    if (!locked.due) return undefined;
    // Its sender died. SMTP cannot be asked whether the mail arrived, so a person decides.
    if (locked.mail.state === "sending") await moveMail(tx, actor, locked, { state: "unknown" });
    if (locked.mail.state !== "queued") return undefined;
    const server = await loadSmtpServer(tx);
    if (server) return work(tx, locked, server);
    await moveMail(tx, actor, locked, { state: "held" });
    return undefined;
  });
}

/** A server in trouble gets a rest, so that its mail neither locks the account nor keeps the workers from others'. */
async function connect(actor: System, server: SmtpServer): Promise<Smtp | Trouble> {
  if (server.trouble && server.restUntil && server.restUntil > new Date()) return new Trouble(server.trouble);
  const note = (state: Pick<SmtpServer, "trouble" | "restUntil">) =>
    inWorkspace(actor, (tx) => tx.update(smtpServers).set(state).where(eq(smtpServers.password, server.password)));
  try {
    const smtp = await openSmtp(openAccount(server));
    if (server.trouble) await note({ trouble: null, restUntil: null });
    return smtp;
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    await note({ trouble: error.trouble, restUntil: after(REST_MS) });
    return error;
  }
}

/** One attempt at one mail. The server is called outside any transaction. */
export async function deliverMail(actor: System, id: string): Promise<void> {
  const server = await ifQueued(actor, id, async (_tx, _locked, current) => current);
  if (!server) return;
  const smtp = await connect(actor, server);
  if (smtp instanceof Trouble) {
    const outcome: Outcome = { state: "queued", problem: smtp.trouble };
    await ifQueued(actor, id, (tx, locked) =>
      moveMail(tx, actor, locked, moveAfter(outcome, locked.mail.attempts + 1)),
    );
    return;
  }
  try {
    const wire = await ifQueued(actor, id, (tx, locked) => prepareMail(tx, actor, locked, server));
    if (!wire) return;
    const outcome = await smtp.send(wire);
    await inWorkspace(actor, async (tx) => {
      const locked = await lockMail(tx, id);
      // A bounce can be quicker than the server's answer.
      if (locked.mail.state === "sending") await moveMail(tx, actor, locked, moveAfter(outcome, locked.mail.attempts));
    });
  } finally {
    smtp.close();
  }
}
