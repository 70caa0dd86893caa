import { expect, test } from "vitest";
import { addContact, removeContact } from "@/lib/contacts/contacts";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { changeCustomer, changeInput } from "@/lib/mail/requester/change-customer";
import { proposeForward } from "@/lib/replies/propose-forward";
import { closedAfterTest, newMailShop, until } from "@/test/mail/shop";
import { report, SMTP_PASSWORD, startSmtp } from "@/test/mail/smtp";
import { CUSTOMER } from "@/test/samples";
import { approve } from "@/test/shop";
import { disconnectSmtp } from "./connect-smtp";
import { RETRY_MINUTES } from "./deliver-mail";
import { holdMail, releaseMail, sendMark } from "./release-mail";

async function queued(options = {}) {
  const [shop, smtp] = [await newMailShop(), await closedAfterTest(startSmtp(options))];
  await shop.connectSmtp(smtp.form);
  const ticketId = await shop.receive({ id: "first", text: "Hello" });
  return { shop, smtp, ticketId, id: await shop.reply(ticketId) };
}

test("a reply goes out once, in its thread, and the answer to it joins the ticket", async () => {
  const { shop, smtp, ticketId, id } = await queued({ secure: true });
  await Promise.all([shop.deliver(id), shop.deliver(id)]);
  const { state, mailId } = await shop.deliver(id, { later: true });
  expect(state).toBe("sent");
  const mail = { messageId: mailId, inReplyTo: "<first@customer.example>", subject: "Re: About my order" };
  expect(smtp.received).toMatchObject([{ from: "help@shop.example", to: [CUSTOMER], secure: true, mail }]);

  expect(await shop.receive({ id: "second", text: "Thanks", headers: `In-Reply-To: ${mailId}\r\n` })).toBe(ticketId);
  await shop.deliver(await shop.reply(ticketId));
  expect(smtp.received[1].mail.references).toBe(`<first@customer.example> ${mailId} <second@customer.example>`);

  const { audit } = await shop.rows();
  expect(audit.filter(({ tool }) => tool === "deliver_mail").map(({ reason }) => reason)).toEqual([
    "sending",
    "sent",
    "sending",
    "sent",
  ]);
  expect(JSON.stringify(audit)).not.toMatch(new RegExp(`@|Hello|${SMTP_PASSWORD}`));
});

test("a temporary failure is retried with growing waits, then given up, and a person can try again", async () => {
  const { shop, smtp, id } = await queued();
  smtp.faults.data = 451;
  const first = await shop.deliver(id);
  expect(first).toMatchObject({ state: "queued", problem: "deferred", answer: "451 As the test asked" });
  expect(await shop.deliver(id)).toMatchObject({ attempts: 1 });
  const second = await shop.deliver(id, { later: true });
  expect([first, second].map(({ dueAt }) => Math.ceil((dueAt - Date.now()) / 60_000))).toEqual([1, 2]);
  const jobs = await shop.sql(
    "select start_after from pgboss.job where name = 'send-mail' and data ->> 'workspaceId' = $1",
  );
  expect(jobs.map(({ start_after }) => new Date(start_after))).toContainEqual(second.dueAt);
  expect(await shop.statuses()).toEqual(["answered"]);

  await shop.sql(`update outbox set attempts = ${RETRY_MINUTES.length} where OURS`);
  expect(await shop.deliver(id, { later: true })).toMatchObject({ state: "failed", dueAt: null });
  expect(await shop.statuses()).toEqual(["open"]);

  smtp.faults.data = undefined;
  const seen = sendMark((await shop.outbox())[0]);
  await releaseMail(shop.agent, { mailId: id, seen });
  await expect(releaseMail(shop.agent, { mailId: id, seen })).rejects.toMatchObject({
    reason: "state_changed",
  });
  expect(await shop.deliver(id)).toMatchObject({ state: "sent", problem: null });
  expect(smtp.received).toMatchObject([{ mail: { messageId: first.mailId } }]);
});

test.for(["recipient", "data"])("a permanent refusal of the %s fails at once and reopens the ticket", async (step) => {
  const { shop, smtp, id } = await queued();
  smtp.faults[step] = 550;
  expect(await shop.deliver(id)).toMatchObject({ state: "failed", problem: "rejected", dueAt: null });
  expect(await shop.statuses()).toEqual(["open"]);
});

test("a refused login delays all mail after one attempt, and saving the settings sends it", async () => {
  const { shop, smtp, ticketId, id } = await queued();
  const ids = [id, await shop.reply(ticketId)];
  smtp.faults.login = 535;
  smtp.logins.length = 0;
  for (const each of ids) expect(await shop.deliver(each)).toMatchObject({ state: "queued", problem: "login_refused" });
  expect(smtp.logins).toHaveLength(1);
  smtp.faults.login = undefined;
  await shop.connectSmtp(smtp.form);
  for (const each of ids) expect(await shop.deliver(each)).toMatchObject({ state: "sent" });
});

test("a connection that is cut before the mail is retried; one cut after it is left to a person", async () => {
  let cut = true;
  const onMailFrom = (_address, _session, done) => (cut ? smtp.drop() : done());
  const { shop, smtp, id } = await queued({ onMailFrom });
  expect(await shop.deliver(id)).toMatchObject({ state: "queued", problem: "interrupted" });
  cut = false;
  smtp.faults.beforeAnswer = smtp.drop;
  expect(await shop.deliver(id, { later: true })).toMatchObject({ state: "unknown" });
  await shop.deliver(id, { later: true });
  expect(smtp.received).toHaveLength(1);
  expect(await shop.statuses()).toEqual(["open"]);
});

test("a mail whose sender never came back is not sent again", async () => {
  const { shop, smtp, id } = await queued();
  smtp.faults.beforeAnswer = () => new Promise(() => {});
  const stuck = shop.deliver(id);
  await until(() => smtp.received.length).toBe(1);
  expect(await shop.deliver(id)).toMatchObject({ state: "sending" });
  expect(await shop.deliver(id, { later: true })).toMatchObject({ state: "unknown" });
  smtp.drop();
  await stuck;
  expect(smtp.received).toHaveLength(1);
});

test("held mail leaves only when a person sends it", async () => {
  const { shop, smtp, ticketId, id: wasQueued } = await queued();
  const stopped = await shop.reply(ticketId, "Stopped");
  await holdMail(shop.agent, { mailId: stopped });
  await disconnectSmtp(shop.admin);
  const unconnected = await shop.reply(ticketId, "Chosen");
  await shop.connectSmtp(smtp.form);
  for (const id of [wasQueued, stopped, unconnected])
    expect(await shop.deliver(id, { later: true })).toMatchObject({ state: "held" });

  const release = { mailId: unconnected, seen: "held" };
  await expect(releaseMail((await newMailShop()).agent, release)).rejects.toMatchObject({ code: "not_found" });
  await releaseMail(shop.agent, release);
  await shop.deliver(unconnected);
  expect(smtp.received.map(({ mail }) => mail.text.trim())).toEqual(["Chosen"]);
});

test("waiting mail does not go to a former customer or contact, and a forward names no mail of the thread", async () => {
  const { shop, smtp, ticketId, id } = await queued();
  const contact = await addContact(shop.admin, { name: "Depot", email: "depot@shop.example" });
  const forward = async () => {
    await approve(shop.agent, await proposeForward(shop.agent, { ticketId, contactId: contact.id, note: "Look" }));
    return (await shop.outbox()).at(-1).id;
  };
  await shop.deliver(await forward());
  const late = await forward();
  await removeContact(shop.admin, { contactId: contact.id });
  await shop.sql("update tickets set customer_email = 'other@customer.example' where OURS");
  for (const each of [id, late])
    expect(await shop.deliver(each)).toMatchObject({ state: "failed", problem: "wrong_recipient" });
  expect(smtp.received).toMatchObject([{ to: [contact.email] }]);
  expect(smtp.received[0].source).not.toContain("first@");
});

test("a forward that waits through a change of customer is not sent, and a later one is", async () => {
  const { shop, smtp, ticketId } = await queued();
  const contact = await addContact(shop.admin, { name: "Depot", email: "depot@shop.example" });
  const forward = async () => {
    await approve(shop.agent, await proposeForward(shop.agent, { ticketId, contactId: contact.id, note: "Look" }));
    return (await shop.outbox()).at(-1).id;
  };
  const [waiting, held] = [await forward(), await forward()];
  await holdMail(shop.agent, { mailId: held });
  const [{ revision }] = await shop.sql("select revision from tickets where OURS");
  const change = {
    ticketId,
    seenRevision: revision,
    customerEmail: "lee@customer.example",
    customerName: "",
    subject: "Kettle",
    message: "It leaks",
  };
  await changeCustomer(shop.agent, changeInput.parse(change));

  expect(await shop.deliver(waiting)).toMatchObject({ state: "failed", problem: "wrong_recipient" });
  await expect(releaseMail(shop.agent, { mailId: held, seen: "held" })).rejects.toMatchObject({
    reason: "wrong_recipient",
  });
  await shop.deliver(await forward());
  expect(smtp.received).toMatchObject([{ mail: { text: expect.stringContaining("It leaks") } }]);
});

test.for(["bounced", "unknown"])("a stale page cannot send a mail that is %s for the second time", async (state) => {
  const { shop, smtp, id } = await queued();
  async function miss() {
    const { mailId } = await shop.deliver(id, { later: true });
    if (state === "bounced") await ingestMail(shop.system, Buffer.from(report(mailId)));
    const [mail] = await shop.outbox();
    expect(mail.state).toBe(state);
    return { mailId: id, seen: sendMark(mail) };
  }
  if (state === "unknown") smtp.faults.beforeAnswer = smtp.drop;
  const stale = await miss();
  await releaseMail(shop.agent, stale);
  const fresh = await miss();
  await expect(releaseMail(shop.agent, stale)).rejects.toMatchObject({ reason: "state_changed" });
  await releaseMail(shop.agent, fresh);
});
