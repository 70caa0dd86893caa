import { randomUUID } from "node:crypto";
import { ImapFlow } from "imapflow";
import { dovecot, TRUSTED } from "./certificate";
import { relayTo } from "./listener";

const FOLDER = "Support";

/** A new account on the Dovecot of `.ci/dovecot`, with the same controls as the stand-in. */
export async function openDovecot() {
  if (!dovecot) throw new Error("Start .ci/dovecot, and set TEST_DOVECOT_DIR to its folder.");
  const auth = { user: randomUUID(), pass: "imap-secret" };
  const owner = new ImapFlow({
    host: "127.0.0.1",
    port: dovecot.port,
    secure: false,
    tls: { ca: TRUSTED },
    auth,
    logger: false,
  });
  await owner.connect();
  await owner.mailboxCreate(FOLDER);
  const relay = await relayTo(dovecot.port);
  let delivered = 0;

  async function deliver(source: string): Promise<void> {
    await owner.append(FOLDER, source);
    delivered++;
  }

  /** A folder that is made again gets a new UIDVALIDITY. */
  async function renumber(sources: string[]): Promise<void> {
    await owner.mailboxDelete(FOLDER);
    await owner.mailboxCreate(FOLDER);
    delivered = 0;
    for (const source of sources) await deliver(source);
  }

  async function isUntouched(): Promise<boolean> {
    const status = await owner.status(FOLDER, { messages: true, unseen: true, recent: true });
    return status !== false && [status.messages, status.unseen, status.recent].every((count) => count === delivered);
  }

  function close(): void {
    relay.close();
    owner.close();
  }

  const form = {
    host: "127.0.0.1",
    port: relay.port,
    security: "starttls",
    username: auth.user,
    password: auth.pass,
    folder: FOLDER,
  };
  return { ...relay, form, deliver, renumber, isUntouched, close };
}
