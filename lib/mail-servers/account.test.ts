import dns from "node:dns";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { testMailbox } from "@/lib/mailbox/connect-mailbox";
import { testSmtp } from "@/lib/outbox/connect-smtp";
import { startStandIn } from "@/test/mail/imap-stand-in";
import { allowNetworks, closedAfterTest, newMailShop } from "@/test/mail/shop";
import { startSmtp } from "@/test/mail/smtp";
import { viewMailSettings } from "./view-settings";

/** Every name is loopback to the guard, and no name resolves for a socket that asks by itself. */
function resolveOnce() {
  const spies = [
    vi.spyOn(dns.promises, "lookup").mockResolvedValue([{ address: "127.0.0.1", family: 4 }]),
    vi.spyOn(dns, "lookup").mockImplementation((_host, _options, done) => done(new Error("Resolved twice"))),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
}

const reason = (attempt) =>
  attempt.then(
    () => "connected",
    (error) => error.reason ?? error,
  );

describe.for([
  { name: "IMAP", start: startStandIn, connect: "connectMailbox", check: testMailbox, table: "mailboxes" },
  { name: "SMTP", start: startSmtp, connect: "connectSmtp", check: testSmtp, table: "smtp_servers" },
])("$name", ({ start, connect, check, table }) => {
  test("by default a loopback host gets no connection, and an untrusted certificate no password", async () => {
    const [shop, server] = [await newMailShop({ strict: true }), await closedAfterTest(start())];
    for (const host of ["127.0.0.1", "0x7f.1", "::ffff:127.0.0.1"]) {
      expect(await reason(shop[connect]({ ...server.form, host }))).toBe("forbidden_address");
    }
    expect(server.seen.connections).toBe(0);
    allowNetworks("127.0.0.1/32");
    expect(await reason(shop[connect](server.form))).toBe("bad_certificate");
    expect(server.logins ?? server.commands).toEqual([]);
  });

  test("the connection goes to the checked address, and the certificate must hold the typed name", async () => {
    const [shop, server] = [await newMailShop(), await closedAfterTest(start())];
    resolveOnce();
    expect(await reason(shop[connect]({ ...server.form, host: "other.shop.example" }))).toBe("bad_certificate");
    expect(await reason(shop[connect]({ ...server.form, host: "mail.shop.example" }))).toBe("connected");
  });

  test("a stored password is never shown, and opens for no other server or workspace", async () => {
    const [shop, rival] = [await newMailShop(), await newMailShop()];
    const [ours, other] = [await closedAfterTest(start()), await closedAfterTest(start())];
    resolveOnce();
    await shop[connect](ours.form);
    const [row] = await shop.sql(`select * from ${table} where OURS`);
    expect(JSON.stringify([row, await shop.sql("select * from audit_events where OURS")])).not.toContain(
      ours.form.password,
    );
    expect(JSON.stringify(await viewMailSettings(shop.admin))).not.toContain(row.password);

    const connections = ours.seen.connections;
    for (const change of [
      { port: other.port },
      { host: "mail.shop.example" },
      { security: "none" },
      { username: "x" },
    ]) {
      expect(await reason(shop[connect]({ ...ours.form, ...change, password: "" }))).toBe("password_needed");
    }
    expect([ours.seen.connections, other.seen.connections]).toEqual([connections, 0]);
    expect(await reason(shop[connect]({ ...ours.form, password: "" }))).toBe("connected");
    expect(await reason(check(shop.admin))).toBe("connected");

    await rival[connect](ours.form);
    await rival.sql(`update ${table} set password = '${row.password}' where OURS`);
    expect(await reason(check(rival.admin))).toBe("password_unusable");
  });

  test("a sandbox connects to nothing", async () => {
    const [shop, server] = [await newMailShop({ sandbox: true }), await closedAfterTest(start())];
    expect(await reason(shop[connect](server.form))).toBe("sandbox");
    expect(server.seen.connections).toBe(0);
  });
});

test("a server that offers no STARTTLS gets no password", async () => {
  const shop = await newMailShop();
  const smtp = await closedAfterTest(startSmtp({ disabledCommands: ["STARTTLS"], allowInsecureAuth: true }));
  expect(await reason(shop.connectSmtp(smtp.form))).toBe("tls_failed");
  const imap = await closedAfterTest(startStandIn({ plain: true }));
  expect(await reason(shop.connectMailbox({ ...imap.form, security: "starttls" }))).toBe("tls_failed");
  expect([...smtp.logins, ...imap.commands.filter((line) => line.startsWith("LOGIN"))]).toEqual([]);

  expect(await reason(shop.connectSmtp({ ...smtp.form, security: "tls" }))).toBe("tls_failed");
  expect(await reason(shop.connectSmtp({ ...smtp.form, security: "none" }))).toBe("connected");
  expect(await reason(shop.connectMailbox({ ...imap.form, security: "none" }))).toBe("connected");
});
