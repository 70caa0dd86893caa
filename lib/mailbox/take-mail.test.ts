import { expect, test, vi } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";
import { viewMailSettings } from "@/lib/mail-servers/view-settings";
import { startStandIn } from "@/test/mail/imap-stand-in";
import { closedAfterTest, newMailShop, until } from "@/test/mail/shop";
import { mail } from "@/test/samples";
import { settleSkipped } from "./settle-skipped";

async function open() {
  const [shop, server] = [await newMailShop(), await closedAfterTest(startStandIn())];
  await shop.connectMailbox(server.form);
  return { shop, server, skipped: async () => (await viewMailSettings(shop.admin)).skipped.reverse() };
}

test("an oversized, a damaged and a headless mail are shown to the admin, and block nothing", async ({
  onTestFinished,
}) => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { shop, server, skipped } = await open();
  let damaged = true;
  const downloadsOfHuge = vi.fn();
  await server.deliver(mail({ subject: "Huge" }), { size: MAX_MAIL_BYTES + 1, fault: downloadsOfHuge });
  await server.deliver(mail({ text: "x".repeat(MAX_MAIL_BYTES + 2 ** 21) }), { size: 100 });
  await server.deliver(mail({ text: "mended" }), { fault: () => damaged });
  await server.deliver("Not a mail at all");
  await server.deliver(mail({ text: "fine" }));
  const first = await shop.watch();
  await until(shop.texts).toEqual(["fine"]);
  await first.stop();

  const rows = await skipped();
  expect(rows.map(({ reason }) => reason)).toEqual(["too_large", "too_large", "unreadable", "not_mail"]);
  expect(reveal(rows[0].subject)).toBe("Huge");
  expect(downloadsOfHuge).not.toHaveBeenCalled();

  damaged = false;
  const rival = await newMailShop();
  await expect(settleSkipped(rival.admin, { skippedId: rows[0].id, choice: "dismiss" })).rejects.toMatchObject({
    code: "not_found",
  });
  await settleSkipped(shop.admin, { skippedId: rows[0].id, choice: "dismiss" });
  await settleSkipped(shop.admin, { skippedId: rows[2].id, choice: "retry" });
  await shop.watch();
  await until(async () => (await skipped()).map(({ uid }) => uid)).toEqual([2, 4]);
  expect(await shop.texts()).toEqual(["fine", "mended"]);
});

test.for([
  ["once keeps its place", 1, ["first", "second"]],
  ["every time is passed over", Number.POSITIVE_INFINITY, ["second"]],
])("a mail whose download cuts the connection %s", async ([, cuts, texts]) => {
  const { shop, server, skipped } = await open();
  let downloads = 0;
  await server.deliver(mail({ text: "first" }), { fault: (socket) => downloads++ < cuts && socket.destroy() });
  await server.deliver(mail({ text: "second" }));
  for (let cut = 0; cut < Math.min(cuts, 2); cut++) await (await shop.watch({ later: true })).ended;
  await shop.watch({ later: true });
  await until(shop.texts).toEqual(texts);
  expect(await skipped()).toHaveLength(2 - texts.length);
});

test("a mail whose size the server refuses to tell is taken, and so are those after it", async () => {
  const { shop, server } = await open();
  await server.deliver(mail({ text: "one" }));
  await server.deliver(mail({ text: "two" }), { size: null });
  await server.deliver(mail({ text: "three" }));
  await shop.watch();
  await until(shop.texts).toEqual(["one", "two", "three"]);
});
