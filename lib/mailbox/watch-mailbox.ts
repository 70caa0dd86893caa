import "server-only";
import { DrizzleQueryError } from "drizzle-orm";
import type { ImapFlow } from "imapflow";
import { record } from "@/lib/audit/record";
import type { System } from "@/lib/auth/actor";
import { openAccount } from "@/lib/mail-servers/account";
import { troubleOf } from "@/lib/mail-servers/troubles";
import { logError } from "@/lib/runtime/log-error";
import { HOUR } from "@/lib/runtime/time";
import { withImap } from "./imap";
import { inSeconds, LEASE_SECONDS, type Lease, LeaseLost, takeLease } from "./lease";
import { readFolder } from "./read-folder";

/** For servers without IDLE, and for news that a server forgot to push. */
const POLL_MS = 30_000;
const RENEW_MS = (LEASE_SECONDS * 1000) / 4;
const BACKOFF_SECONDS = [2, 10, 30, 60, 120, 300];
/** Providers lock an account that keeps trying a wrong password. */
const LOGIN_BACKOFF_SECONDS = [60, 300, 900];

/** Settles at the server's next word of new mail, at the connection's end, or when it is time to look anyway. */
function nextNews(imap: ImapFlow): Promise<void> {
  return new Promise((resolve) => {
    const settle = (): void => {
      clearTimeout(timer);
      imap.off("exists", settle).off("close", settle);
      resolve();
    };
    const timer = setTimeout(settle, POLL_MS).unref();
    imap.on("exists", settle).on("close", settle);
  });
}

async function follow(imap: ImapFlow, lease: Lease): Promise<void> {
  // A new connection checks the host and the password again.
  const reconnectAt = Date.now() + HOUR;
  while (Date.now() < reconnectAt) {
    // Before reading, so that mail which arrives meanwhile is not missed.
    const news = nextNews(imap);
    await readFolder(imap, lease);
    // The next command ends it, and reports a broken connection.
    imap.idle().catch(() => {});
    await news;
  }
}

function backOff(lease: Lease, error: unknown): Promise<void> {
  const { actor, mailbox } = lease;
  if (Object(error).cause instanceof DrizzleQueryError) logError("mailbox", error);
  const trouble = troubleOf(error);
  const waits = trouble === "login_refused" ? LOGIN_BACKOFF_SECONDS : BACKOFF_SECONDS;
  const dueAt = inSeconds(waits[mailbox.failures] ?? Math.max(...waits));
  return lease.save({ holder: null, dueAt, trouble, failures: mailbox.failures + 1 }, async (tx) => {
    if (trouble === mailbox.trouble) return;
    await record(tx, actor, {
      tool: "read_mailbox",
      target: `mailbox:${mailbox.id}`,
      decision: "failed",
      reason: trouble,
    });
  });
}

/** Reads the workspace's mailbox until `stop`, a failure, or the loss of the lease. Does nothing if it is taken. */
export async function watchMailbox(actor: System, stop: AbortSignal): Promise<void> {
  const lease = await takeLease(actor);
  if (!lease) return;
  const ended = new AbortController();
  const end = (): void => ended.abort();
  stop.addEventListener("abort", end);
  if (stop.aborted) end();
  const renewal = setInterval(() => lease.save().catch(end), RENEW_MS);
  try {
    const read = async () => withImap(openAccount(lease.mailbox), ended.signal, (imap) => follow(imap, lease));
    const failure = await read().catch((error: unknown) => error);
    if (failure && !ended.signal.aborted) await backOff(lease, failure);
    else await lease.save({ holder: null, dueAt: new Date(0) });
  } catch (error) {
    if (!(error instanceof LeaseLost)) logError("mailbox", error);
  } finally {
    clearInterval(renewal);
    stop.removeEventListener("abort", end);
  }
}
