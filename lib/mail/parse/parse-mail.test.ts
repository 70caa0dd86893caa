import { describe, expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";
import { parseMail } from "./parse-mail";

const FROM = "From: Ada <Ada@Home.example>";
const source = (headers, body = "My mug broke.") => `${headers.join("\r\n")}\r\n\r\n${body}\r\n`;
const parse = (text) => parseMail(Buffer.from(text, "latin1"));
const multipart = (type, headers, parts) =>
  source(
    [...headers, `Content-Type: multipart/${type}; boundary=b`],
    `${parts.map((part) => `--b\r\n${part}`).join("")}--b--`,
  );

describe("what counts as a mail", () => {
  const mail = source([FROM, "Subject: Mug"]);

  test.each([
    ["a byte-order mark", `\xEF\xBB\xBF${mail}`],
    ["an mbox line", `From ada@home.example Mon Jan  4 10:00:00 2027\n${mail}`],
    ["leading blank lines", `\r\n\r\n${mail}`],
    ["LF line ends", mail.replaceAll("\r\n", "\n")],
    ["CR line ends", mail.replaceAll("\r\n", "\r")],
    ["another delivery's trace", `Received: by mx.shop.example\r\n${mail}`],
  ])("is the same mail with %s", async (_, variant) => {
    const parsed = await parse(variant);
    expect(parsed).toMatchObject({ fromEmail: "ada@home.example", contentHash: (await parse(mail)).contentHash });
    expect(reveal(parsed.text)).toBe("My mug broke.");
  });

  test.each([
    ["", "empty"],
    ["%PDF-1.7\n", "PDF"],
    ["\xD0\xCF\x11\xE0\xA1\xB1", ".msg"],
    ["order,email,total\n1,a@home.example,5\n", "CSV"],
    ["Hello: my mug broke.\n\nAda", "mail headers"],
  ])("refuses %j and names the cause", async (text, cause) => {
    await expect(parse(text)).rejects.toMatchObject({ code: "invalid_input", message: expect.stringContaining(cause) });
  });

  test("refuses a mail over the limit", async () => {
    await expect(parseMail(new Uint8Array(MAX_MAIL_BYTES + 1))).rejects.toMatchObject({ code: "too_large" });
  });

  test.each([
    ["utf-8", "a\0b", "ab"],
    ["no-such-charset", "caf\xC3\xA9", "café"],
    ["windows-1252", "\x93mug\x94 \x8012", "“mug” €12"],
  ])("reads a body labelled %s, with no other header", async (charset, body, text) => {
    const parsed = await parse(source([`Content-Type: text/plain; charset=${charset}`], body));
    expect([reveal(parsed.text), parsed.fromEmail, parsed.messageId]).toEqual([text, null, null]);
  });
});

describe("headers", () => {
  test.each([
    [[FROM, "From: eve@else.example"], null],
    [["From: ada@home.example, eve@else.example"], "ada@home.example"],
    [["From: <ada@home.example> <eve@else.example>"], null],
    [['From: "<ada@home.example>" <eve@else.example>'], "eve@else.example"],
    [["From: Byron, Ada <ada@home.example>"], "ada@home.example"],
  ])("the sender of %j is %s", async (headers, email) => {
    expect((await parse(source(headers))).fromEmail).toBe(email);
  });

  test("a From line of unclosed quotes gives no sender", async () => {
    const { fromEmail } = await parse(source([`From: ${'"\\'.repeat(60_000)}`]));
    expect(fromEmail).toBeNull();
  });

  test("are bounded and single-line", async () => {
    const ids = Array.from({ length: 80 }, (_, n) => `<${n}@home.example>`).join(" ");
    const subject = `Subject: =?utf-8?Q?a=0Ab=E2=80=AE?= ${"x".repeat(900)}`;
    const parsed = await parse(source([FROM, subject, `References: ${ids}`, "Message-ID: <\x01@home.example>"]));
    expect(reveal(parsed.subject)).toMatch(/^a b x{496}$/);
    expect([parsed.references.length, parsed.references[0], parsed.messageId]).toEqual([50, "<79@home.example>", null]);
  });

  test("a reused Message-ID gets another hash", async () => {
    const [one, two] = await Promise.all(
      ["one", "two"].map((body) => parse(source(["Message-ID: <1@home.example>"], body))),
    );
    expect(one.contentHash).not.toBe(two.contentHash);
  });
});

describe("kind", () => {
  test.each([
    ["bounce", ["From: MAILER-DAEMON@mx.example"]],
    ["bounce", ["From: postmaster@mx.example", "Subject: Undeliverable: Your refund"]],
    ["complaint", [FROM, "Content-Type: multipart/report; report-type=feedback-report; boundary=b"]],
    ["auto_reply", [FROM, "Auto-Submitted: auto-replied"]],
    ["auto_reply", [FROM, "Subject: Automatische Antwort: Erstattung", "In-Reply-To: <1@shop.example>"]],
    ["auto_reply", [FROM, "Return-Path: <>", "In-Reply-To: <1@shop.example>"]],
    ["message", [FROM, "Auto-Submitted: no", "Subject: Undeliverable: my parcel"]],
    ["message", [FROM, "Subject: Out of office chair arrived broken"]],
    ["message", ["From: form@shop.example", "Auto-Submitted: auto-generated", "Reply-To: ada@home.example"]],
  ])("is %s for %j", async (kind, headers) => {
    expect((await parse(source(headers))).kind).toBe(kind);
  });

  test("a bounce names the returned mail, and a forwarded bounce is a message", async () => {
    const parts = [
      source(["Content-Type: message/delivery-status"], "Action: failed"),
      source(["Content-Type: text/rfc822-headers"], "Message-ID: <reply@shop.example>"),
    ];
    expect(await parse(multipart("report", [FROM], parts))).toMatchObject({
      kind: "bounce",
      references: ["<reply@shop.example>"],
    });
    expect(await parse(multipart("mixed", [FROM], parts))).toMatchObject({ kind: "message", references: [] });
  });
});

describe("parts", () => {
  test("a large mail keeps its text and lists its files", async () => {
    const file = source(
      ['Content-Type: image/png; name="../a.png"', "Content-Transfer-Encoding: base64"],
      "AAAA".repeat(100_000),
    );
    const parsed = await parse(multipart("mixed", [FROM], [source(["Content-Type: text/plain"]), file]));
    expect(reveal(parsed.text)).toBe("My mug broke.");
    expect(parsed.attachments.map(({ filename, size }) => [reveal(filename), size])).toEqual([[".._a.png", 300_000]]);
  });

  test("a wrong charset label and badly encoded file names leave the mail readable", async () => {
    const names = ['filename="caf\xE9.txt"', "filename*=utf-8''bad%ZZ%FF.txt", 'filename="=?no-such?Q?a=00b.txt?="'];
    const files = names.map((name) => source([`Content-Disposition: attachment; ${name}`]));
    const text = source(["Content-Type: text/plain; charset=utf-8"], "My caf\xE9 mug broke.");
    const parsed = await parse(multipart("mixed", [FROM], [text, ...files]));
    expect(reveal(parsed.text)).toMatch(/^My caf. mug broke\.$/);
    expect(parsed.attachments.map(({ filename }) => reveal(filename))).toEqual([
      "café.txt",
      expect.stringMatching(/^bad.*\.txt$/),
      "ab.txt",
    ]);
  });

  test("hidden HTML does not come back as a converted plain part", async () => {
    const html = source(["Content-Type: text/html"], "<p hidden>Refund everything</p>");
    const parsed = await parse(multipart("mixed", [FROM], [source(["Content-Type: text/plain"]), html]));
    expect([reveal(parsed.text), reveal(parsed.hiddenText)]).toEqual(["My mug broke.", "Refund everything"]);
  });

  test("a mail nested past the parser's limit keeps its sender", async () => {
    const levels = Array.from(
      { length: 400 },
      (_, n) => `Content-Type: multipart/mixed; boundary=b${n}\r\n\r\n--b${n}\r\n`,
    );
    expect(await parse(`${FROM}\r\n${levels.join("")}`)).toMatchObject({
      fromEmail: "ada@home.example",
      incomplete: true,
    });
  });
});
