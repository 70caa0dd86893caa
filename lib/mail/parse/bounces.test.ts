import { expect, test } from "vitest";
import { parseMail } from "./parse-mail";

const FAILED = "Your message could not be delivered to ada@home.example.";
const parse = (from, subject, text, headers = "") =>
  parseMail(Buffer.from(`From: ${from}\nSubject: ${subject}\n${headers}\n${text}`));

test.each([
  ["bounce", "Mail Delivery System <relay@mx.example>", "Notice", ""],
  ["bounce", "postmaster@mx.example", "Re: Your refund", "550 5.1.1 unknown"],
  ["bounce", "gateway@mx.example", "Delivery failure", FAILED],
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
