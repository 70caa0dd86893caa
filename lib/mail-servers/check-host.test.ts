// These tests open no socket: the resolver is theirs, and the guard only returns a function.
import { isIP } from "node:net";
import { expect, test, vi } from "vitest";
import { parseSettings } from "@/lib/runtime/settings";
import { allowNetworks } from "@/test/mail/shop";
import { accountInput } from "./account";
import { checkHost } from "./check-host";

const PUBLIC = "93.184.215.14";
const answers = (...addresses) => addresses.map((address) => ({ address, family: isIP(address) }));
const verdict = (addresses, security = "tls") =>
  checkHost({ host: "mail.shop.example", security }, async () => answers(...addresses)).then(
    () => "allowed",
    ({ reason }) => reason,
  );

test.for(
  `127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 10.0.0.5 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.100.100.200
  168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::7f00:1 ::ffff:127.0.0.1
  ::ffff:a9fe:a9fe ::ffff:0:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1 fc00::1 fd00:ec2::254
  fe80::1 fe80::1%eth0 fec0::1 ff02::1 100::1`.split(/\s+/),
)("%s is refused, also beside a public address", async (address) => {
  expect([await verdict([address]), await verdict([PUBLIC, address])]).toEqual(Array(2).fill("forbidden_address"));
});

test("public addresses pass, but only with encryption", async () => {
  expect(await verdict([PUBLIC, "172.32.0.1", "2a00:1450:4001::6c", `::ffff:${PUBLIC}`])).toBe("allowed");
  expect(await verdict([PUBLIC], "none")).toBe("needs_encryption");
  expect(await verdict([])).toBe("unknown_host");
});

test("the operator's networks open those addresses and no others", async () => {
  allowNetworks("10.0.5.0/24, fd00:5::/64");
  expect(await verdict(["10.0.5.9", "::ffff:10.0.5.9", "fd00:5::1"], "none")).toBe("allowed");
  expect(await verdict(["10.0.6.9"])).toBe("forbidden_address");
  expect(await verdict(["10.0.5.9", PUBLIC], "none")).toBe("needs_encryption");
  expect(() => parseSettings({ MAIL_ALLOWED_NETWORKS: "true" })).toThrow("MAIL_ALLOWED_NETWORKS must look like");
});

test("a name that is pointed elsewhere after the check still leads to the checked address", async () => {
  const resolve = vi.fn().mockResolvedValueOnce(answers(PUBLIC)).mockResolvedValue(answers("127.0.0.1"));
  const lookup = await checkHost({ host: "mail.shop.example", security: "tls" }, resolve);
  const found = await new Promise((done) => lookup("mail.shop.example", { all: true }, (_error, all) => done(all)));
  expect(found).toEqual(answers(PUBLIC));
});

test.for([
  ["0x7f.1", "127.0.0.1"],
  ["2130706433", "127.0.0.1"],
  ["0177.0.0.01", "127.0.0.1"],
  ["１２７.０.０.１", "127.0.0.1"],
  ["[::1]", "::1"],
  [" Mail.Bücher.example ", "mail.xn--bcher-kva.example"],
  ...["", "mail.example:993", "imaps://mail.example", "a@b.example", "/run/a.sock", "a\r\nb", "1.2.3.999"].map(
    (host) => [host],
  ),
])("the host %j is read as %s", ([typed, host]) => {
  expect(accountInput.shape.host.safeParse(typed).data).toBe(host);
});
