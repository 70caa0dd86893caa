import { CUSTOMER, csv, mail, order } from "../../test/samples";
import { connectServer, sendReply, test } from "../mail-shop";
import { card, click, expect, go, openTicket, signIn } from "../support/desk";

test("mail in, a refund and a reply out, then a restart on a renumbered mailbox", async ({ page, shop }) => {
  const { url, api, imap, smtp } = shop;
  const subjects = async () => (await api("/tickets")).body.tickets.map(({ subject }) => subject).sort();
  const old = mail({ subject: "Long settled" });
  const request = mail({ id: "request", subject: "Torn apron", text: "Please refund the apron from order #1001." });
  await api("/orders/import", csv(order()));
  await imap.deliver(old);

  await signIn(page, url, shop.email);
  await page.goto(`${url}/settings/mail`);
  await connectServer(page, "Mail in", imap.form);
  await connectServer(page, "Mail out", smtp.form);
  expect(await (await page.request.get(page.url())).text()).not.toContain("-secret");
  await imap.deliver(request);
  await expect.poll(subjects).toEqual(["Torn apron"]);

  await openTicket(page, "Torn apron");
  const ticket = page.url();
  await api(`${new URL(ticket).pathname}/refund-proposal`, "");
  await page.reload();
  await card(page, "$38.00").getByRole("checkbox").first().check();
  await click(page, "Approve refund of $38.00");
  await expect.poll(async () => (await api("/orders")).body.orders[0].refunded).toBe(3800);
  await page.reload();

  smtp.faults.recipient = 550;
  await sendReply(page);
  await expect(page.getByRole("list", { name: "Thread" })).toContainText("The mail server refused this mail.");
  smtp.faults.recipient = undefined;
  await page.getByRole("link", { name: "Open in the outbox" }).click();
  await click(page, "Send again");
  await expect(page.getByRole("article").getByText("Sent", { exact: true })).toBeVisible();
  const text = expect.stringContaining("$38.00");
  expect(smtp.received).toMatchObject([{ to: [CUSTOMER], mail: { inReplyTo: "<request@customer.example>", text } }]);

  const answer = mail({ text: "It has arrived.", headers: `In-Reply-To: ${smtp.received[0].mail.messageId}\r\n` });
  await shop.restart({}, () => imap.renumber(["Not a mail", old, request, answer, mail({ subject: "A new one" })]));
  await expect.poll(subjects).toEqual(["A new one", "Torn apron"]);
  expect((await api(new URL(ticket).pathname)).body.messages).toHaveLength(3);
  await go(page, "Inbox");
  await page.getByRole("link", { name: "Open the mail settings" }).click();
  await expect(page.getByRole("main")).toContainText("It has no mail headers.");
  expect([smtp.received.length, await imap.isUntouched()]).toEqual([1, true]);
});
