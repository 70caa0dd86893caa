import { describe, expect, onTestFinished, test } from "vitest";
import { openAccount } from "@/lib/mail-servers/account";
import { dovecot } from "@/test/mail/certificate";
import { openDovecot } from "@/test/mail/dovecot";
import { startStandIn } from "@/test/mail/imap-stand-in";
import { closedAfterTest, newMailShop, until } from "@/test/mail/shop";
import { mail } from "@/test/samples";
import { disconnectMailbox } from "./connect-mailbox";
import { withImap } from "./imap";
import { takeLease } from "./lease";
import { readFolder } from "./read-folder";
import { watchMailboxes } from "./watch-mailboxes";

const letters = (...texts) => texts.map((text) => mail({ text }));

describe.for([
  ["a stand-in", startStandIn],
  ["Dovecot", openDovecot],
])("against %s", ([name, start]) => {
  const scenario = test.skipIf(name === "Dovecot" && !dovecot);

  async function connected(sources, existing = "take") {
    const [shop, server] = [await newMailShop(), await closedAfterTest(start())];
    for (const source of sources) await server.deliver(source);
    await shop.connectMailbox({ ...server.form, existing });
    return { shop, server };
  }

  scenario(
    "mail comes in once, across a restart, a dropped connection and a crash, and the folder is untouched",
    async () => {
      const { shop, server } = await connected(letters("old"));
      const first = await shop.watch();
      await until(shop.texts).toEqual(["old"]);
      await server.deliver(mail({ text: "pushed" }));
      await until(shop.texts).toEqual(["old", "pushed"]);

      await first.stop();
      await server.deliver(mail({ text: "while stopped" }));
      const second = await shop.watch();
      await until(shop.mailbox).toMatchObject({ taken: 3, waiting: 0 });

      server.drop();
      await second.ended;
      expect(await shop.mailbox()).toMatchObject({ trouble: "interrupted", holder: null });
      await server.deliver(mail({ text: "while cut off" }));
      // As if the process had died after filing the third mail, and before moving the cursor.
      await shop.sql("update mailboxes set last_uid = 2 where OURS");
      await shop.watch({ later: true });
      await until(shop.mailbox).toMatchObject({ taken: 4, trouble: null, failures: 0 });
      expect(await shop.texts()).toEqual(["old", "pushed", "while stopped", "while cut off"]);
      expect(await server.isUntouched()).toBe(true);
    },
  );

  scenario("after a UIDVALIDITY change nothing is lost or doubled, and mail that was left stays left", async () => {
    const [left, taken, missed] = letters("left", "taken", "missed");
    const { shop, server } = await connected([left], "leave");
    await server.deliver(taken);
    const lease = await takeLease(shop.system);
    await withImap(openAccount(lease.mailbox), new AbortController().signal, async (imap) => {
      await readFolder(imap, lease);
      // The new mail gets a number below the cursor. The twin has the headers and the size of the one that was left.
      await server.renumber([missed, left.replace("\r\nleft", "\r\ntwin"), taken, left]);
      await readFolder(imap, lease);
    });
    expect(await shop.texts()).toEqual(["taken", "missed", "twin"]);

    await shop.connectMailbox({ ...server.form, password: "", existing: "take" });
    await shop.watch();
    await until(shop.texts).toEqual(["taken", "missed", "twin", "left"]);
  });

  scenario("of several instances one reads the mailbox, and one that lost its lease writes no more", async () => {
    const { shop, server } = await connected(letters("one"));
    const before = server.seen.connections;
    const watchers = await Promise.all([shop.watch(), shop.watch(), shop.watch()]);
    await until(shop.mailbox).toMatchObject({ taken: 1, waiting: 0 });
    expect(server.seen.connections).toBe(before + 1);

    await shop.sql("update mailboxes set holder = gen_random_uuid() where OURS");
    await server.deliver(mail({ text: "two" }));
    await Promise.all(watchers.map(({ ended }) => ended));
    expect(await shop.texts()).toEqual(["one"]);
  });

  scenario("a wrong password or folder is named, and nothing is stored", async () => {
    const [shop, { form }] = [await newMailShop(), await closedAfterTest(start())];
    await expect(shop.connectMailbox({ ...form, password: "wrong" })).rejects.toMatchObject({
      reason: "login_refused",
    });
    await expect(shop.connectMailbox({ ...form, folder: "Other" })).rejects.toMatchObject({ reason: "no_folder" });
    expect(await shop.mailbox()).toBeUndefined();
  });
});

test("saving the same mailbox again keeps its place, and disconnecting ends the reading", async () => {
  const [shop, server] = [await newMailShop(), await closedAfterTest(startStandIn())];
  await shop.connectMailbox({ ...server.form, existing: "leave" });
  await server.deliver(mail({ text: "in between" }));
  await shop.connectMailbox({ ...server.form, existing: "leave" });
  const { ended } = await shop.watch();
  await until(shop.mailbox).toMatchObject({ taken: 1, waiting: 0 });
  await disconnectMailbox(shop.admin);
  await server.deliver(mail({ text: "too late" }));
  await ended;
  expect(await shop.texts()).toEqual(["in between"]);
});

test("a folder that hands out used numbers again is read anew", async () => {
  const [shop, server] = [await newMailShop(), await closedAfterTest(startStandIn())];
  await shop.connectMailbox(server.form);
  await shop.sql("update mailboxes set last_uid = 50 where OURS");
  await server.deliver(mail({ text: "after the restore" }));
  await shop.watch();
  await until(shop.texts).toEqual(["after the restore"]);
});

test("a failing server is tried less and less often, and logged once", async () => {
  const [shop, server] = [await newMailShop(), await closedAfterTest(startStandIn())];
  await shop.connectMailbox(server.form);
  server.refuse();
  const waits = [];
  for (let attempt = 0; attempt < 3; attempt++) {
    await (await shop.watch({ later: true })).ended;
    const [{ wait }] = await shop.sql("select extract(epoch from due_at - now()) as wait from mailboxes where OURS");
    waits.push(Math.ceil(wait / 60));
  }
  expect(waits).toEqual([1, 5, 15]);
  const connections = server.seen.connections;
  await (await shop.watch()).ended;
  expect(server.seen.connections).toBe(connections);
  const events = (await shop.rows()).audit.filter(({ tool }) => tool === "read_mailbox");
  expect(events).toMatchObject([{ decision: "failed", reason: "login_refused" }]);
});

test("one workspace's backlog holds up neither another's mail nor its digest", async () => {
  const [busy, quiet] = [await newMailShop(), await newMailShop()];
  const [full, other] = [await closedAfterTest(startStandIn()), await closedAfterTest(startStandIn())];
  for (let index = 0; index < 300; index++) await full.deliver(mail({ text: `Number ${index}` }));
  await busy.connectMailbox(full.form);
  await quiet.connectMailbox(other.form);
  const stop = watchMailboxes();
  onTestFinished(stop);
  await until(async () => (await busy.texts()).length).toBeGreaterThan(1);
  await other.deliver(mail({ text: "Hello" }));
  await until(quiet.texts).toEqual(["Hello"]);
  await stop();

  expect((await busy.texts()).length).toBeLessThan(300);
  const priorities = (shop) => shop.sql("select distinct priority from pgboss.job where data ->> 'workspaceId' = $1");
  expect([await priorities(busy), await priorities(quiet)]).toEqual([[{ priority: -1 }], [{ priority: 0 }]]);
  expect(await quiet.mailbox()).toMatchObject({ holder: null });
});
