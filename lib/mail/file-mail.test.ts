import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { proposeForward } from "@/lib/replies/propose-forward";
import { proposeReply } from "@/lib/replies/propose-reply";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { newDesk } from "@/test/assistant";
import { rawSql } from "@/test/database";
import { promptsAndDrafts } from "@/test/mail/prompts";
import { CUSTOMER, mail } from "@/test/samples";
import { approve, newShop } from "@/test/shop";
import { ingestMail } from "./ingest-mail";
import { markAsWritten } from "./mark-as-written";
import { setReceiver } from "./senders/receiver";
import { viewSource } from "./view-source";

const PASS = "Authentication-Results: mx.google.com; dkim=pass header.i=@customer.example\r\n";
const AWAY = "Auto-Submitted: auto-replied\r\n";
const SENT = "In-Reply-To: <sent@shop.example>\r\n";

async function shopWithReceiver() {
  const shop = await newShop();
  await setReceiver(shop.admin, { provider: "gmail", server: "", coversApi: false });
  async function take(via, headers, id = "same") {
    const ingested = await ingestMail(shop.system, Buffer.from(mail({ id, headers, text: "Hello" })), via);
    const { ticket, thread } = await viewTicket(shop.agent, ingested.ticketId);
    return { ...ingested, verified: !ticket.senderUnverified, thread };
  }
  return { ...shop, take };
}

/** As if the mail server had taken what was just approved. */
async function send(desk, proposal) {
  await approve(desk.agent, proposal);
  await rawSql("update outbox set state = 'sent', mail_id = '<sent@shop.example>' where proposal_id = $1", proposal.id);
}

test("an equal copy from the mailbox proves the API's, and a later unproved copy changes nothing", async () => {
  const shop = await shopWithReceiver();
  const { ticketId, verified } = await shop.take("api", "");
  expect(verified).toBe(false);
  expect(await shop.take("mailbox", PASS)).toMatchObject({ ticketId, duplicate: true, verified: true });
  const again = await shop.take("upload", "Reply-To: eve@else.example\r\n");
  expect(again).toMatchObject({ ticketId, duplicate: true, verified: true, thread: [{ claim: null }] });
  expect(Buffer.from((await viewSource(shop.viewer, again.thread[0].id)).source).toString()).toContain(PASS);
  await expect(viewSource((await newShop()).admin, again.thread[0].id)).rejects.toMatchObject({ code: "not_found" });
});

test.each([AWAY, "Reply-To: eve@else.example\r\n"])(
  "a copy with %j neither buries the real mail nor gains its proof",
  async (header) => {
    const shop = await shopWithReceiver();
    const copy = await shop.take("api", header);
    const real = await shop.take("mailbox", PASS);
    expect(real).toMatchObject({ kind: "message", duplicate: false, verified: true });
    expect((await viewTicket(shop.agent, copy.ticketId)).ticket.senderUnverified).toBe(true);
    expect(await shop.take("mailbox", PASS)).toMatchObject({ ticketId: real.ticketId, duplicate: true });
  },
);

test("one unproved mail makes a ticket unverified, and so does a proved form's claim", async () => {
  const shop = await shopWithReceiver();
  const reply = "In-Reply-To: <same@customer.example>\r\n";
  const { ticketId } = await shop.take("mailbox", PASS);
  expect(await shop.take("upload", PASS + reply, "second")).toMatchObject({ ticketId, verified: false });
  expect(await shop.take("mailbox", PASS + reply, "third")).toMatchObject({ ticketId, verified: false });
  expect((await shop.take("mailbox", `${PASS}Reply-To: ada@home.example\r\n`, "form")).verified).toBe(false);
});

test("mails that arrive together are all filed, each in its workspace, whatever else is among them", async () => {
  const shops = [await newShop(), await newShop()];
  const sources = [..."0122345"].map((id) => mail({ id, text: `Mail ${id}` })).toSpliced(4, 0, "%PDF-1.7");
  const deliver = ({ agent }) => Promise.allSettled(sources.map((source) => ingestMail(agent, Buffer.from(source))));
  for (const [at, results] of (await Promise.all(shops.map(deliver))).entries()) {
    const texts = [];
    for (const { value } of results.filter(({ value }) => value && !value.duplicate))
      texts.push(...(await viewTicket(shops[at].agent, value.ticketId)).thread.map(({ text }) => reveal(text)));
    expect(texts).toEqual([..."012345"].map((id) => `Mail ${id}`));
    expect(results.filter(({ status }) => status === "rejected")).toHaveLength(1);
  }
});

test("without a Message-ID, only equal mail from one requester is a duplicate", async () => {
  const { agent } = await newShop();
  const isCopy = async (name) =>
    (await ingestMail(agent, Buffer.from(`From: form@shop.example\nReply-To: ${name}@home.example\n\nCall me`)))
      .duplicate;
  expect([await isCopy("ada"), await isCopy("bob"), await isCopy("ada")]).toEqual([false, false, true]);
});

test("a contact's answer reopens the ticket under its own name, and reaches no prompt", async () => {
  const desk = await newDesk({ sandbox: true });
  const { agent, ticketId, warehouse } = desk;
  await approve(agent, await proposeReply(agent, { ticketId, body: "We will ask" }));
  await send(desk, await proposeForward(agent, { ticketId, contactId: warehouse.id, note: "Look" }));
  expect(await desk.receive({ from: warehouse.email, headers: SENT, text: "Zq our fault" })).toBe(ticketId);
  expect(await desk.receive({ from: "eve@else.example", headers: SENT, text: "Zq" })).not.toBe(ticketId);
  const { ticket, thread } = await viewTicket(agent, ticketId);
  expect(ticket).toMatchObject({ status: "open", revision: 1, customerEmail: CUSTOMER });
  expect(thread.at(-1)).toMatchObject({ kind: "contact_answer", heading: { email: warehouse.email } });
  expect(await promptsAndDrafts(desk, ticketId)).not.toContain("Zq");
});

test("a bounce marks our reply and is never read, even if staff say that a person wrote it", async () => {
  const desk = await newDesk({ sandbox: true });
  const { agent, ticketId } = desk;
  await send(desk, await proposeReply(agent, { ticketId, body: "Sorry" }));
  expect(await desk.receive({ from: "mailer-daemon@mx.example", headers: SENT, text: "Zq" })).toBe(ticketId);
  expect((await desk.rows()).outbox).toMatchObject([{ state: "bounced" }]);
  expect(await promptsAndDrafts(desk, ticketId)).not.toContain("Zq");

  const bounce = (await viewTicket(agent, ticketId)).thread.at(-1);
  const opened = await viewTicket(agent, await markAsWritten(agent, { ticketId, messageId: bounce.id }));
  expect(opened.ticket).toMatchObject({ customerEmail: "mailer-daemon@mx.example", status: "open" });
  expect((await viewTicket(agent, ticketId)).thread).toHaveLength(2);
});

test("mail wrongly filed as automatic becomes a ticket that is read and answered", async () => {
  const shop = await newShop({ sandbox: true });
  const ticketId = await shop.receive({ headers: AWAY, text: "My Zq broke." });
  const input = { ticketId, messageId: (await viewTicket(shop.agent, ticketId)).thread[0].id };
  expect(await markAsWritten(shop.agent, input)).toBe(ticketId);
  expect(await promptsAndDrafts(shop, ticketId)).toContain("My Zq broke.");
  await expect(markAsWritten(shop.agent, input)).rejects.toMatchObject({ code: "conflict" });
});

test("a reply does not overtake its parent, even if a mail between them is refused", async () => {
  const shop = await newShop();
  const ingest = (source) => ingestMail(shop.agent, Buffer.from(source));
  const replyTo = (id) => `In-Reply-To: <${id}@customer.example>\r\n`;
  const threads = ["a", "b", "c", "d"].map((id) =>
    Promise.all([
      ingest(mail({ id })),
      expect(ingest("No mail")).rejects.toMatchObject({ code: "invalid_input" }),
      ingest(mail({ id: `${id}2`, headers: replyTo(id) })),
      ingest(mail({ headers: replyTo(`${id}2`) })),
    ]),
  );
  for (const [{ ticketId }, , ...replies] of await Promise.all(threads))
    expect(replies).toMatchObject([{ ticketId }, { ticketId }]);
});
