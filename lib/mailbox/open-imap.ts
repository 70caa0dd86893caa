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
  imap: ImapFlow;
  uidValidity: number;
  /** No mail that was there at the opening has a higher UID. */
  highestUid: number;
  count: number;
};

async function examine(imap: ImapFlow, folder: string): Promise<Folder> {
  const opened = await imap.mailboxOpen(folder, { readOnly: true }).catch((cause: unknown) => {
    throw Object(cause).responseStatus === "NO" ? new Trouble("no_folder", cause) : cause;
  });
  // Some servers do not announce the next UID.
  const last = opened.uidNext ? undefined : await imap.fetchOne("*", { uid: true });
  const highestUid = opened.uidNext ? opened.uidNext - 1 : last ? last.uid : 0;
  return { imap, uidValidity: Number(opened.uidValidity), highestUid, count: opened.exists };
}

/** Opens the folder read-only, so the server itself refuses any change. It throws `Trouble`; `signal` closes it. */
export async function openImap(account: Account, folder: string, signal: AbortSignal): Promise<Folder> {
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
  imap.on("close", () => signal.removeEventListener("abort", close));
  try {
    signal.throwIfAborted();
    await imap.connect();
    return await examine(imap, folder);
  } catch (error) {
    close();
    throw new Trouble(troubleOf(error), error);
  }
}
