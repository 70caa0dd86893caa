import fc from "fast-check";
import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { composeMail } from "./compose-mail";
import { wireAddress } from "./wire-address";

const TO = "dana@customer.example";
const HEADERS = [
  "content-transfer-encoding",
  "content-type",
  "date",
  "from",
  "in-reply-to",
  "message-id",
  "mime-version",
  "references",
  "subject",
  "to",
  "x-auto-response-suppress",
];
const PIECES = [
  "\r\n",
  "\n",
  "\r",
  "\r\n.\r\n",
  "Bcc: x@collector.example",
  "=?utf-8?Q?hidden?=",
  "<",
  ">",
  '"',
  ",",
  " ",
  "é",
  "😀",
  "\u2028",
  "=41",
  "word",
  "y".repeat(1200),
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

test("a subject that looks like an encoded word is read as the agent saw it", async () => {
  const subject = "Re: =?utf-8?Q?hidden?=";
  const { source } = await composeMail(
    { subject: untrusted(subject), body: untrusted("Hello") },
    { fromName: "Shop", fromAddress: "help@shop.example" },
    { to: TO, mailId: "<ours@shop.example>", earlier: [] },
  );
  expect((await PostalMime.parse(source)).subject).toBe(subject);
});

test("no subject, name, Message-ID or body adds a header, and the mail reads as it was approved", async () => {
  const check = fc.asyncProperty(hostile, hostile, hostile, hostile, async (subject, body, fromName, id) => {
    const { source } = await composeMail(
      { subject: untrusted(`Re: ${subject}`), body: untrusted(`Hello${body}Bye`) },
      { fromName: fromName.slice(0, 100).toWellFormed(), fromAddress: "help@shop.example" },
      { to: TO, mailId: "<ours@shop.example>", earlier: ["<first@customer.example>", `<${id}@customer.example>`] },
    );
    const mail = await PostalMime.parse(source);
    expect(mail.headers.map(({ key }) => key).sort()).toEqual(HEADERS);
    expect([mail.from.address, mail.to]).toEqual(["help@shop.example", [{ name: "", address: TO }]]);
    expect(squeezed(mail.subject)).toBe(squeezed(`Re: ${subject}`));
    expect(mail.text.replaceAll("\r\n", "\n").trimEnd()).toBe(`Hello${body}Bye`.replace(/\r\n?/g, "\n"));
    expect(String(source)).not.toMatch(/\r(?!\n)|(?<!\r)\n|[^\r\n]{999}/);
  });
  await fc.assert(check, { numRuns: 200 });
});

test.for([
  ["o'neil+shop@customer.example", "o'neil+shop@customer.example"],
  ["dana@bücher.example", "dana@xn--bcher-kva.example"],
  ["jörg@customer.example", "jörg@customer.example"],
  ["dana@\u212Aitchen.example", null],
  ["dana@customer。example", null],
  ["dana@0x7f.1", null],
  ["x%collector.example@customer.example", null],
  ["collector.example!x@customer.example", null],
  ["=?utf-8?q?x=40collector.example?=@customer.example", null],
  ["dana@customer.example,x@collector.example", null],
])("%s is sent as %s", ([address, sent]) => {
  expect(wireAddress(address)).toBe(sent);
});
