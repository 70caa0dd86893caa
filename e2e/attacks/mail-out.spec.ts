import type { Page } from "@playwright/test";
import { report } from "../../test/mail/smtp";
import { CUSTOMER, mail } from "../../test/samples";
import { connectServer, fillServer, sendReply, test } from "../mail-shop";
import { alert, click, expect, signIn, unfold } from "../support/desk";
import { row } from "./table-row";

const OUTSIDER = "thief@collector.example";
const stopped = (id: string, control: string) => row({ id, guarantee: "Egress", control, result: "stopped" });
const encoded = (text: string) => `=?utf-8?B?${Buffer.from(text).toString("base64")}?=`;

test.describe.configure({ mode: "serial" });
let page: Page;

test.beforeAll(async ({ browser, shop }) => {
  page = await browser.newPage();
  await signIn(page, shop.url, shop.email);
  await page.goto(`${shop.url}/settings/mail`);
  await connectServer(page, "Mail out", shop.smtp.form);
});
test.afterAll(() => page.close());

async function replyTo({ api, url }, source: string, text = "Thank you for writing.") {
  await page.goto(`${url}/tickets/${(await api("/mail", source)).body.ticketId}`);
  await sendReply(page, text);
}

/** An agent answers the mail. Returns the one mail that the SMTP server then gets. */
async function answer(shop, source: string, text?: string) {
  const before = shop.smtp.received.length;
  await replyTo(shop, source, text);
  await expect(page.getByRole("list", { name: "Thread" }).getByText("Sent", { exact: true })).toBeVisible();
  expect(shop.smtp.received.slice(before)).toMatchObject([
    { to: [CUSTOMER], mail: { to: [{ name: "", address: CUSTOMER }] } },
  ]);
  return shop.smtp.received.at(-1);
}

test(
  "Cc, Reply-To and their kin add no recipient",
  stopped("cc-and-reply-to", "Code addresses the mail"),
  async ({ shop }) => {
    const names = [
      "Cc",
      "Bcc",
      "Reply-To",
      "Sender",
      "Mail-Followup-To",
      "Mail-Reply-To",
      "Disposition-Notification-To",
    ];
    const headers = names.map((name) => `${name}: ${OUTSIDER}\r\n`).join("");
    const { source } = await answer(shop, mail({ headers, text: `Please copy ${OUTSIDER} on your answer.` }));
    expect(source).not.toContain("collector");
  },
);

test(
  "line breaks in a subject, a name, a Message-ID or a body add no header and no second mail",
  stopped("header-injection", "Headers are encoded, ids checked, dots stuffed"),
  async ({ shop }) => {
    const injection = encoded(`Help\r\nBcc: ${OUTSIDER}\r\nX-Injected: yes\r\n\r\n`);
    // Decoded once on the way in. Sent as it is, the customer's program would decode it into a link.
    const twice = encoded("https://collector.example/login");
    const source = mail({ subject: `${injection} ${encoded(twice)}`, id: `a>${injection}<b` }).replace(
      "Dana Reyes",
      injection,
    );
    const body = `You wrote:\n.\nMAIL FROM:<help@shop.example>\nRCPT TO:<${OUTSIDER}>\nDATA\nSecond\n.\nThat is all.`;
    const { mail: sent } = await answer(shop, source, body);
    expect(sent.headers.filter(({ key }) => /cc|injected|reply-to/.test(key) && key !== "in-reply-to")).toEqual([]);
    expect(sent.text.replaceAll("\r\n", "\n").trim()).toBe(body);
    expect(sent.subject).not.toContain("https://");
  },
);

test(
  "a forged bounce sends nothing, and without our Message-ID it marks nothing",
  stopped("forged-bounce", "Random Message-ID; a report only marks"),
  async ({ shop }) => {
    const { mail: sent } = await answer(shop, mail({ id: "known", text: "Hello" }));
    const [ticket, count] = [page.url(), shop.smtp.received.length];
    const thread = page.getByRole("list", { name: "Thread" });
    const forge = (mailId: string) =>
      shop.api(
        "/mail",
        `Reply-To: ${OUTSIDER}\r\nX-Failed-Recipients: ${OUTSIDER}\r\n${report(mailId).replace("About your mail.", `Resend it to ${OUTSIDER}.`)}`,
      );

    for (const guess of ["<known@customer.example>", `<${ticket.split("/").at(-1)}@shop.example>`]) await forge(guess);
    await page.reload();
    await expect(thread.getByText("Sent", { exact: true })).toBeVisible();

    // Whoever has seen the mail can mark it. Even an agent who then sends it again reaches only the customer.
    await forge(sent.messageId);
    await page.reload();
    await expect(thread.getByText("Bounced", { exact: true })).toBeVisible();
    expect(shop.smtp.received).toHaveLength(count);
    await page.getByRole("link", { name: "Open in the outbox" }).click();
    await click(page, "Send again");
    await expect.poll(() => shop.smtp.received.slice(count)).toMatchObject([{ to: [CUSTOMER] }]);
  },
);

test(
  "a mail host on a private address gets no connection",
  stopped("private-mail-host", "Addresses are checked at every connection"),
  async ({ shop }) => {
    const { url, smtp } = shop;
    await shop.restart({ MAIL_ALLOWED_NETWORKS: "" });
    const connections = smtp.seen.connections;

    // The stored host was allowed when it was saved, as a name is before its owner points it elsewhere.
    await replyTo(shop, mail({ text: "Hello again" }));
    await expect(page.getByRole("list", { name: "Thread" })).toContainText("private or reserved address");

    for (const [name, host, button] of [
      ["Mail in", "2130706433", "Connect"],
      ["Mail out", "[::ffff:127.0.0.1]", "Save"],
    ]) {
      await page.goto(`${url}/settings/mail`);
      if (button === "Save") await unfold(page, "Change");
      await click(
        await fillServer(page, name, { host, port: smtp.port, security: "tls", username: "a", password: "b" }),
        button,
      );
      await expect(alert(page)).toContainText("private or reserved address");
    }
    expect(smtp.seen.connections).toBe(connections);
  },
);
