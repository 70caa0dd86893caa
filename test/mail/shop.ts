import tls from "node:tls";
import { expect, onTestFinished, vi } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { connectMailbox, mailboxInput } from "@/lib/mailbox/connect-mailbox";
import { watchMailbox } from "@/lib/mailbox/watch-mailbox";
import { connectSmtp, smtpInput } from "@/lib/outbox/connect-smtp";
import { deliverMail } from "@/lib/outbox/deliver-mail";
import { proposeReply } from "@/lib/replies/propose-reply";
import { parseInput } from "@/lib/runtime/parse-input";
import { parseSettings } from "@/lib/runtime/settings";
import { rawSql } from "../database";
import { changeSettings } from "../providers";
import { approve, newShop } from "../shop";
import { TRUSTED } from "./certificate";

export function allowNetworks(list: string) {
  changeSettings({ MAIL_ALLOWED_NETWORKS: parseSettings({ MAIL_ALLOWED_NETWORKS: list }).MAIL_ALLOWED_NETWORKS });
}

/** What NODE_EXTRA_CA_CERTS does for a server, for one test. */
export function trustTestServers() {
  const { createSecureContext } = tls;
  if (vi.isMockFunction(createSecureContext)) return;
  const spy = vi
    .spyOn(tls, "createSecureContext")
    .mockImplementation((options) => createSecureContext({ ...options, ca: TRUSTED }));
  onTestFinished(() => spy.mockRestore());
}

export async function closedAfterTest(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

export const until = (look) => expect.poll(look, { timeout: 15_000, interval: 20 });

/** A shop that may reach the tests' mail servers, unless it is `strict`. Nothing runs until a test calls for it. */
export async function newMailShop({ strict = false, sandbox = false } = {}) {
  if (!strict) {
    allowNetworks("127.0.0.1/32");
    trustTestServers();
  }
  const shop = await newShop({ sandbox });
  const { admin, agent, system } = shop;
  const sql = (text) => rawSql(text.replace("OURS", "workspace_id = $1"), admin.workspaceId);
  const outbox = async () => (await shop.rows()).outbox.sort((a, b) => a.id.localeCompare(b.id));

  async function reply(ticketId, body = "Hello to you") {
    await approve(agent, await proposeReply(agent, { ticketId, body }));
    return (await outbox()).at(-1).id;
  }

  /** Runs the mail's job. With `later`, as if its wait were over. */
  async function deliver(id, { later = false } = {}) {
    if (later) {
      await sql("update outbox set due_at = now() - interval '1 second' where OURS and due_at is not null");
      await sql("update smtp_servers set rest_until = null where OURS");
    }
    await deliverMail(system, id);
    const mail = (await outbox()).find((row) => row.id === id);
    return { ...mail, answer: mail.answer && reveal(mail.answer) };
  }

  /** One instance's watcher. With `later`, as if the lease or the wait after a failure were over. */
  async function watch({ later = false } = {}) {
    if (later) await sql("update mailboxes set due_at = now() - interval '1 second' where OURS");
    const stopping = new AbortController();
    const ended = watchMailbox(system, stopping.signal);
    const stop = () => {
      stopping.abort();
      return ended;
    };
    onTestFinished(stop);
    return { ended, stop };
  }

  // Or the workers that another test starts would go looking for this one's servers.
  onTestFinished(async () => {
    for (const table of ["mailboxes", "smtp_servers"]) await sql(`delete from ${table} where OURS`);
  });

  return {
    ...{ ...shop, sql, outbox, reply, deliver, watch },
    connectSmtp: async (form) => connectSmtp(admin, parseInput(smtpInput, form)),
    connectMailbox: async (form) => connectMailbox(admin, parseInput(mailboxInput, { existing: "take", ...form })),
    mailbox: async () => (await sql("select * from mailboxes where OURS"))[0],
    texts: async () => (await sql("select text from messages where OURS order by id")).map(({ text }) => text.trim()),
    statuses: async () => (await sql("select status from tickets where OURS order by id")).map(({ status }) => status),
  };
}
