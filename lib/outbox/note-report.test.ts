import { expect, test } from "vitest";
import { inWorkspace } from "@/db/client";
import { parseMail } from "@/lib/mail/parse/parse-mail";
import { closedAfterTest, newMailShop } from "@/test/mail/shop";
import { report, startSmtp } from "@/test/mail/smtp";
import { noteReport } from "./note-report";

async function note({ system }, source) {
  const mail = await parseMail(Buffer.from(source));
  return inWorkspace(system, (tx) => noteReport(tx, system, mail));
}

test("a report marks only the mail that it names, in its own workspace, and only a failure reopens the ticket", async () => {
  const [shop, smtp] = [await newMailShop(), await closedAfterTest(startSmtp())];
  await shop.connectSmtp(smtp.form);
  const ticketId = await shop.receive({ id: "first", text: "Hello" });
  const earlier = await shop.deliver(await shop.reply(ticketId));
  const { mailId } = await shop.deliver(await shop.reply(ticketId));

  expect(await note(await newMailShop(), report(mailId))).toBeUndefined();
  expect(await note(shop, report("<first@customer.example>"))).toBeUndefined();
  expect(await note(shop, report(mailId, { action: "delayed" }))).toBe(ticketId);
  expect(await note(shop, report(earlier.mailId, { type: "feedback-report" }))).toBe(ticketId);
  expect(await shop.outbox()).toMatchObject([
    { state: "sent", complainedAt: expect.any(Date) },
    { state: "sent", complainedAt: null },
  ]);
  expect(await shop.statuses()).toEqual(["answered"]);

  expect(await note(shop, `References: ${earlier.mailId}\r\n${report(mailId)}`)).toBe(ticketId);
  expect(await shop.outbox()).toMatchObject([{ state: "sent" }, { state: "bounced", dueAt: null }]);
  expect(await shop.statuses()).toEqual(["open"]);
});
