import { expect, test } from "vitest";
import { parseMail } from "./parse-mail";

const FAILED = "Your message could not be delivered to ada@home.example.";
const parse = (from, subject, text, headers = "") =>
  parseMail(Buffer.from(`From: ${from}\nSubject: ${subject}\n${headers}\n${text}`));

test.each([
  ["bounce", "Mail Delivery System <relay@mx.example>", "Notice", ""],
  ["bounce", "postmaster@mx.example", "Re: Your refund", "550 5.1.1 unknown"],
  ["bounce", "gateway@mx.example", "Delivery failure", FAILED],
  [
    "bounce",
    "postmaster@mx.example",
    "Notice",
    "Your message\n Subject: Mug\nwas not delivered to:\n ada@home.example",
  ],
  ["bounce", "no-reply@mx.example", "Notice", FAILED],
  ["message", "ada@home.example", "Delivery failure", "My parcel could not be delivered. Write to ada@home.example."],
  ["message", "ada@home.example", "Fwd: Delivery failure", FAILED],
  ["message", "ada@home.example", "Your address is broken", `I got this: ${FAILED}`],
  ["message", "no-reply@shop.example", "Parcel not delivered", "Where is it?"],
  [
    "message",
    "form@shop.example",
    "Delivery failed",
    "Where is it?",
    "Auto-Submitted: auto-generated\nReply-To: ada@home.example\n",
  ],
  [
    "auto_reply",
    "ada@home.example",
    "Re: Parcel not delivered",
    "I am away.",
    "Return-Path: <>\nAuto-Submitted: auto-replied\n",
  ],
])("it is a %s from %s, titled %j", async (kind, from, subject, text, headers) => {
  expect((await parse(from, subject, text, headers)).kind).toBe(kind);
});

test("a warning is told from a failure by the report, or else by the subject", async () => {
  const delayed = async (subject, ...actions) => {
    const status = `--b\nContent-Type: message/delivery-status\n\n${actions.map((word) => `Action: ${word}\n`).join("\n")}--b--`;
    const type = actions.length > 0 ? "Content-Type: multipart/report; boundary=b\n" : "";
    return (await parse("mailer-daemon@mx.example", subject, status, type)).delayed;
  };
  expect(await delayed("Notice", "delayed")).toBe(true);
  expect(await delayed("Delayed Mail", "delayed", "failed")).toBe(false);
  expect(await delayed("Delivery Status Notification (Delay)")).toBe(true);
  expect(await delayed("Undeliverable: Re: Parcel delayed")).toBe(false);
});

const GENERATED = "Auto-Submitted: auto-generated\n";
const REPLY = "In-Reply-To: <1@shop.example>\n";

test.each([
  ["Order not delivered", "I got an email saying it shipped but it has not been delivered."],
  ["Contact form", "Email: dana@home.example\nMessage: My order was not delivered"],
  ["Contact form", "Your message: Not delivered yet, order 1001"],
  ["Re: Order not delivered", "Any news?"],
  ["Delivery failed", "Your email says the parcel could not be delivered."],
  ["Delivery failure", "The courier left a message that it was undeliverable."],
  ["Delivery problem", "The postman says my mailbox is full, but it is empty."],
  ["Undeliverable parcel", "Royal Mail could not deliver the parcel. It cost 550 pounds."],
  ["Gift not delivered", "The gift message was not delivered with the flowers."],
  ["Delivery status", "Your message said Friday. It wasn't delivered."],
  ["User unknown", "The login page says user unknown."],
  ["Half not delivered", "Received: 2 of 4 mugs\nThe mail carrier says the rest cannot be delivered."],
  ["Delivery error", "See below.\n\nFrom: Shop <help@shop.example>\nSubject: Shipped\n\nThis email confirms it."],
  ["Non-delivery of order 1001", "I sent an e-mail last week: it is still not delivered."],
  ["Paket unzustellbar", "Wo ist meine Bestellung?"],
  ["Not delivered", `What does this mean?\n\n> ${FAILED}`],
  ["Out of office - please hold my parcel", "I am back on Monday."],
])("a customer's %j is a message, however it is sent: %s", async (subject, text) => {
  for (const [from, headers] of [
    ["dana@home.example"],
    ["dana@home.example", GENERATED],
    ["no-reply@shop.example"],
    ["postmaster@home.example"],
  ]) {
    expect((await parse(from, subject, `${text}\n\ndana@home.example`, headers)).kind, from).toBe("message");
  }
});

test.each([
  ["Automatic reply: Re: Mug", "Thank you for your message.\n\n> Sorry that your parcel was not delivered."],
  ["Automatic reply: Re: Mug", `I am away.\n\nFrom: Shop\n${FAILED}`],
  ["Re: Mug", `Thank you for your message.\n\n> ${FAILED}`],
])("an absence note titled %j is no bounce for what it quotes", async (subject, text) => {
  for (const path of ["", "Return-Path: <>\n"]) {
    const headers = `${path}${REPLY}Auto-Submitted: auto-replied\n`;
    expect((await parse("ada@home.example", subject, text, headers)).kind).toBe("auto_reply");
  }
});

test.each([
  ["ada@home.example", "Out of office - back Monday", REPLY],
  ["ada@home.example", "Away", `${GENERATED}${REPLY}`],
  ["no-reply@carrier.example", "Your weekly report", GENERATED],
])("a second sign makes mail from %s titled %j automatic", async (from, subject, headers) => {
  expect((await parse(from, subject, "Hello", headers)).kind).toBe("auto_reply");
});

test("a run of address-like words does not stall the wording rules", async () => {
  expect((await parse("ada@home.example", "Hi", `Your message ${`${"a@".repeat(25)}a `.repeat(10)}`)).kind).toBe(
    "message",
  );
});
