import "server-only";
import { once } from "node:events";
import { connect, isIP } from "node:net";
import { Readable } from "node:stream";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Account } from "@/lib/mail-servers/account";
import { checkHost } from "@/lib/mail-servers/check-host";
import { Trouble, troubleOf } from "@/lib/mail-servers/troubles";
import { settings } from "@/lib/runtime/settings";
import { MINUTE } from "@/lib/runtime/time";
import type { Move } from "./move-mail";

const CONNECT_MS = 15_000;
/** No connection outlives this, however slowly its server answers. */
export const SESSION_MS = 2 * MINUTE;
const MAX_ANSWER_CHARS = 300;

export type Wire = { from: string; to: string; source: Buffer };
/** `queued` means that the server certainly does not have the mail, and may take it later. */
export type Outcome = Pick<Move, "problem" | "answer"> & { state: "sent" | "queued" | "failed" | "unknown" };
export type Smtp = { send(wire: Wire): Promise<Outcome>; close(): void };

function failure(error: unknown, handedOver: boolean): Outcome {
  const { responseCode, response } = Object(error);
  if (responseCode >= 400) {
    const answer = untrusted(String(response).slice(0, MAX_ANSWER_CHARS));
    return responseCode < 500
      ? { state: "queued", problem: "deferred", answer }
      : { state: "failed", problem: "rejected", answer };
  }
  return handedOver ? { state: "unknown" } : { state: "queued", problem: "interrupted" };
}

function ownName(): string | undefined {
  const { hostname } = new URL(settings().APP_URL);
  return isIP(hostname) || hostname.startsWith("[") ? undefined : hostname;
}

/** Connects and signs in, or throws `Trouble`. It is apart from sending, since up to here a crash leaves no doubt. */
export async function openSmtp(account: Account): Promise<Smtp> {
  const { host, port, security, username, secret } = account;
  const lookup = await checkHost(account);
  const socket = connect({ host, port, lookup, signal: AbortSignal.timeout(SESSION_MS) });
  const smtp = new SMTPConnection({
    connection: socket,
    host,
    port,
    name: ownName(),
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    tls: { rejectUnauthorized: true },
    connectionTimeout: CONNECT_MS,
  });
  const broken = new Promise<never>((_, reject) => {
    smtp.on("error", reject).on("end", () => setImmediate(reject, new Trouble("interrupted")));
    socket.on("error", reject);
  });
  broken.catch(() => socket.destroy());
  const step = (start: (done: (error?: unknown) => void) => void): Promise<void> =>
    Promise.race([
      new Promise<void>((resolve, reject) => start((error) => (error ? reject(error) : resolve()))),
      broken,
    ]);

  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_MS) });
    await step((done) => smtp.connect(done));
    if (username) await step((done) => smtp.login({ user: username, pass: secret }, done));
  } catch (error) {
    smtp.close();
    throw new Trouble(troubleOf(error), error);
  }

  async function send({ from, to, source }: Wire): Promise<Outcome> {
    // nodemailer reads the stream only once the server has asked for the mail.
    const stream = Readable.from([source], { objectMode: false });
    try {
      await step((done) => smtp.send({ from, to: [to] }, stream, done));
      return { state: "sent" };
    } catch (error) {
      return failure(error, stream.readableDidRead);
    }
  }
  return { send, close: () => smtp.quit() };
}
