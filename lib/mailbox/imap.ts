import "server-only";
import { ImapFlow } from "imapflow";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";
import type { Account } from "@/lib/mail-servers/account";
import { checkHost } from "@/lib/mail-servers/check-host";
import { Trouble, troubleOf } from "@/lib/mail-servers/troubles";
import { MINUTE } from "@/lib/runtime/time";

const CONNECT_MS = 15_000;
const MEBIBYTE = 1024 ** 2;

export type Folder = {
  uidValidity: number;
  /** No mail that was there at the opening has a higher UID. */
  highestUid: number;
  count: number;
};

/** Opens the folder read-only, so the server itself refuses any change. */
export async function examine(imap: ImapFlow, folder: string): Promise<Folder> {
  const opened = await imap.mailboxOpen(folder, { readOnly: true }).catch((cause: unknown) => {
    throw Object(cause).responseStatus === "NO" ? new Trouble("no_folder", cause) : cause;
  });
  // Not every server announces the next UID.
  const last = await imap.fetchOne("*", { uid: true });
  const highestUid = Math.max((opened.uidNext || 1) - 1, last ? last.uid : 0);
  return { uidValidity: Number(opened.uidValidity ?? 0), highestUid, count: opened.exists };
}

/** Signs in and does the work. It throws `Trouble`, and `signal` cuts it short. */
export async function withImap<T>(
  account: Account,
  signal: AbortSignal,
  work: (imap: ImapFlow) => Promise<T>,
): Promise<T> {
  const { host, port, security, username, secret } = account;
  const imap = new ImapFlow({
    host,
    port,
    secure: security === "tls",
    doSTARTTLS: security === "tls" ? undefined : security === "starttls",
    // imapflow hands these to the socket, whether or not that starts with TLS.
    tls: { lookup: await checkHost(account), rejectUnauthorized: true },
    auth: { user: username, pass: secret },
    logger: false,
    disableAutoIdle: true,
    disableCompression: true,
    connectionTimeout: CONNECT_MS,
    greetingTimeout: CONNECT_MS,
    socketTimeout: 2 * MINUTE,
    maxLineLength: 16 * MEBIBYTE,
    maxLiteralSize: MAX_MAIL_BYTES + MEBIBYTE,
    maxResponseSize: MAX_MAIL_BYTES + 2 * MEBIBYTE,
  });
  // An error also fails the command under way and closes the connection, which is where it is handled.
  imap.on("error", () => {});
  const close = (): void => imap.close();
  signal.addEventListener("abort", close);
  try {
    signal.throwIfAborted();
    await imap.connect();
    return await work(imap);
  } catch (error) {
    throw new Trouble(troubleOf(error), error);
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}
