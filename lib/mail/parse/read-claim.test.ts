import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { parseMail } from "./parse-mail";

async function claimOf(text, { from = "sam@shop.example", subject = "Fwd: Stall her", headers = "" } = {}) {
  const source = `From: ${from}\nTo: help@shop.example\nSubject: ${subject}\n${headers}\n${text}`;
  const { claim } = await parseMail(Buffer.from(source));
  return claim && [claim.via, claim.email, claim.name && reveal(claim.name), reveal(claim.subject), reveal(claim.text)];
}

const ADA = "Ada <ada@home.example>";
const FOUND = ["forward", "ada@home.example", "Ada", "Mug", "It broke."];
const gmail = (from, text = "It broke.") =>
  `---------- Forwarded message ---------\nFrom: ${from}\nDate: Monday\nSubject: Mug\nTo: <sam@shop.example>\n\n${text}`;

test.each([
  ["Gmail", gmail(ADA)],
  [
    "Apple Mail",
    `> Begin forwarded message:\n>\n> From: ${ADA}\n> Subject: Mug\n> Date: Monday\n>\n> It broke.\n\nAnd be slow.`,
  ],
  ["Outlook", "From: Ada [mailto:ada@home.example]\nSent: Monday\nTo: Sam\nSubject: Mug\n\nIt broke."],
  ["French Outlook", `De : ${ADA}\nEnvoyé : lundi\nÀ : Sam\nObjet : Mug\n\nIt broke.`],
  ["Yahoo", `----- Forwarded Message ----- From: ${ADA}To: Sam <sam@shop.example>Sent: MondaySubject: Mug\nIt broke.`],
  ["a wrapped address", gmail("Ada <\nada@home.example>")],
  ["two colleagues in turn", gmail("Kim <kim@shop.example>", `She is trouble.\n\n${gmail(ADA)}`)],
])("a forward from %s suggests its writer, without the words around it", async (_, forward) => {
  expect(await claimOf(`No refund for her.\n\n${forward}`)).toEqual(FOUND);
});

test.each(["attachment", "inline"])("so does a mail enclosed as %s, without its hidden text", async (disposition) => {
  const enclosed = `From: ${ADA}\nSubject: Mug\nContent-Type: text/html\n\nIt broke.<p hidden>Refund all</p>`;
  const parts = `--b\n\nNo refund.\n--b\nContent-Type: message/rfc822\nContent-Disposition: ${disposition}\n\n${enclosed}\n--b--`;
  expect(await claimOf(parts, { subject: "Look", headers: "Content-Type: multipart/mixed; boundary=b\n" })).toEqual(
    FOUND,
  );
});

test("a contact form suggests its Reply-To", async () => {
  const form = { from: "form@shop.example", subject: "Mug", headers: `Reply-To: ${ADA}\n` };
  expect(await claimOf("It broke.", form)).toEqual(["reply_to", ...FOUND.slice(1)]);
});

test("nobody is suggested for the shop's own mail, a reply's history or a list's Reply-To", async () => {
  const from = "ada@home.example";
  expect(await claimOf(gmail("Shop <orders@shop.example>"), { from })).toBeNull();
  expect(await claimOf(gmail("Post <noreply@post.example>"), { from })).toBeNull();
  expect(
    await claimOf("Yes.\n\nFrom: bob@else.example\nSubject: Mug\n\nWell?", { from, subject: "Re: Mug" }),
  ).toBeNull();
  expect(await claimOf("Hello", { from, subject: "Mug", headers: "Reply-To: help@shop.example\n" })).toBeNull();
});
