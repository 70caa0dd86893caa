import { expect, test } from "vitest";
import { parseMail } from "@/lib/mail/parse/parse-mail";
import { checkSender } from "./check-sender";

async function check(provider, headers, { from = "ada@home.example", via = "mailbox", coversApi = false } = {}) {
  const lines = [headers].flat().map((value) => `Authentication-Results: ${value}\r\n`);
  const mail = await parseMail(Buffer.from(`${lines.join("")}From: ${from}\r\n\r\nHello`));
  return checkSender(mail, via, provider && { provider, server: "mx.shop.example", coversApi });
}

const OWN = "mx.shop.example";
const PASS = `${OWN}; dkim=pass header.d=home.example`;
const FASTMAIL = "phl-mx-01.messagingengine.com";

test.each([
  [
    "gmail",
    "dmarc",
    "mx.google.com;\r\n dkim=pass header.i=@home.example header.s=s1 header.b=Ab+/c=;\r\n spf=pass (google.com: domain of ada@home.example designates 192.0.2.1 as permitted sender) smtp.mailfrom=ada@home.example;\r\n dmarc=pass (p=NONE sp=QUARANTINE dis=NONE) header.from=home.example",
  ],
  [
    "gmail",
    "dkim",
    'mx.google.com; dkim=pass header.i=@home.example header.b="a;b"; spf=softfail smtp.mailfrom=x@relay.example',
  ],
  ["gmail", "spf", "mx.google.com; spf=pass smtp.mailfrom=bounce=ada=1@mail.home.example"],
  [
    "microsoft",
    "dmarc",
    "spf=fail (sender IP is 192.0.2.1)\r\n smtp.mailfrom=relay.example; dkim=pass (signature was verified)\r\n header.d=home.example;dmarc=pass action=none header.from=home.example;compauth=pass reason=100",
  ],
  [
    "microsoft",
    "spf",
    "mx.microsoft.com 1; spf=pass smtp.mailfrom=home.example; shop.example; dmarc=bestguesspass action=none",
  ],
  [
    "fastmail",
    "dkim",
    [
      `${FASTMAIL}; x-csa=none; x-ptr=pass smtp.helo=out.home.example`,
      `${FASTMAIL}; bimi=skipped (DMARC Policy is not at enforcement)`,
      `${FASTMAIL}; dkim=pass (2048-bit rsa key sha256) header.d=home.example header.i=@home.example; dmarc=none policy.published-domain-policy=none (p=none,d=none) header.from=home.example`,
    ],
  ],
  [
    "other",
    "dkim",
    `${OWN};\r\n\tdkim=pass (2048-bit key; unprotected) header.d=home.example header.i=@home.example header.b="Ab/c"; dkim-atps=neutral`,
  ],
  ["other", "dmarc", `${OWN}; dmarc=pass (p=reject dis=none) header.from=home.example`],
  [
    "other",
    "dmarc",
    `${OWN}; dkim=none; spf=pass (${OWN}: domain of "a=b@home.example" designates 192.0.2.1 as permitted sender) smtp.mailfrom="a=b@home.example"; dmarc=pass (policy=none) header.from=home.example`,
  ],
  [
    "other",
    "dkim",
    `(a (nested \\) one)) "MX.Shop.Example" 1; DKIM/1 (c) = (c) Pass reason="good; very" header.d = Home.Example`,
  ],
])("%s's header proves the sender by %s", async (provider, proof, headers) => {
  expect(await check(provider, headers)).toBe(proof);
});

test.each([
  ["a pass below the receiver's header", "failed", [`${OWN}; dkim=none`, PASS]],
  ["a pass below the receiver's empty header", "failed", [`${OWN}; none`, PASS]],
  ["a pass below another server's header", "no_result", ["relay.example; dkim=none", PASS]],
  ["a server with a longer name", "no_result", PASS.replace(OWN, `${OWN}.else.example`)],
  ["another domain's signature", "failed", `${OWN}; dkim=pass header.d=else.example header.i=@home.example`],
  [
    "a look-alike domain",
    "failed",
    `${OWN}; dkim=pass header.d=myhome.example; spf=pass smtp.mailfrom=home.example.else.example`,
  ],
  ["a public suffix", "failed", `${OWN}; dkim=pass header.d=example`],
  ["DMARC for another From", "failed", `${OWN}; dmarc=pass header.from=else.example`],
  ["a pass in a comment", "failed", `${OWN}; spf=none (x; dkim=pass header.d=home.example )`],
  [
    "a pass in a quoted address",
    "failed",
    `${OWN}; spf=pass smtp.mailfrom="x@home.example; dkim=pass header.d=home.example "@else.example`,
  ],
  [
    "an address that closes its comment",
    "no_result",
    `${OWN}; spf=none (domain of "); dkim=pass header.d=home.example ("@else.example)`,
  ],
  ["a pass beside a DMARC failure", "failed", `${PASS}; dmarc=fail header.from=home.example`],
  ["no header", "no_result", []],
])("%s proves nothing", async (_, outcome, headers) => {
  expect(await check("other", headers)).toBe(outcome);
});

test("a header below Fastmail's verdict, a sibling subdomain and a second author prove nothing", async () => {
  const forged = `${FASTMAIL}; dkim=pass header.d=home.example`;
  expect(await check("fastmail", [`${FASTMAIL}; x-csa=none`, `${FASTMAIL}; dkim=none`, forged])).toBe("failed");
  expect(await check("other", `${OWN}; dkim=pass header.d=eve.host.example`, { from: "ada@ada.host.example" })).toBe(
    "failed",
  );
  expect(await check("other", PASS, { from: "ada@home.example, eve@home.example" })).toBe("no_result");
});

test("the way in decides whether headers count", async () => {
  expect(await check("other", PASS, { via: "upload", coversApi: true })).toBe("upload");
  expect(await check("other", PASS, { via: "api" })).toBe("api");
  expect(await check("other", PASS, { via: "api", coversApi: true })).toBe("dkim");
  expect(await check(null, PASS)).toBe("no_receiver");
});

test.each(["home.example/.evil.example", "home.example?.evil.example", "home.example#.evil.example", "h%6fme.example"])(
  "%s is not the sender's domain",
  async (domain) => {
    for (const result of ["dkim=pass header.d=", "spf=pass smtp.mailfrom=x@", "dmarc=pass header.from="])
      expect(await check("other", `${OWN}; ${result}${domain}`)).toBe("failed");
  },
);

test("two unreadable domains do not match", () => {
  const mail = { fromEmail: "ada@home.example/x", authenticationResults: [`${OWN}; dmarc=pass`] };
  expect(checkSender(mail, "mailbox", { provider: "other", server: OWN, coversApi: false })).toBe("failed");
});
