// One workspace takes in a backlog from Dovecot while another gets new mail, on PostgreSQL and with all workers running.
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { inWorkspace } from "@/db/client";
import { digests, messages } from "@/db/schema";
import { type Person, personActor } from "@/lib/auth/actor";
import { registerWorkspace } from "@/lib/auth/directory";
import { startWorkers } from "@/lib/jobs/start-workers";
import { connectMailbox, loadMailbox, mailboxInput } from "@/lib/mailbox/connect-mailbox";
import { openStorage } from "@/lib/runtime/open-storage";
import { randomToken } from "@/lib/runtime/secrets";
import { settings } from "@/lib/runtime/settings";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import { openDovecot } from "@/test/mail/dovecot";
import { mail } from "@/test/samples";
import { scratchDatabase } from "@/test/scratch-database";
import { results, time } from "./bench";

const total = Number(process.argv[2] ?? 10_000);
const DATABASE_URL = await scratchDatabase();
if (!DATABASE_URL) throw new Error("Set TEST_DATABASE_URL to a PostgreSQL superuser's address.");
Object.assign(process.env, { DATABASE_URL, APP_SECRET: randomToken(), MAIL_ALLOWED_NETWORKS: "127.0.0.1/32" });
setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");

const letter = (index: number): string =>
  mail({
    from: `c${index}@customer.example`,
    text: `Where is order #${index}?\r\n${"It is late again.\r\n".repeat(50)}`,
  });

async function shopOn(form: object): Promise<Person> {
  const workspace = { name: "Bench", rules: DEFAULT_RULES, sandboxUntil: null };
  const admin = personActor(await registerWorkspace(workspace, { name: "admin", role: "admin", login: null }));
  await connectMailbox(admin, mailboxInput.parse({ ...form, existing: "take" }));
  return admin;
}

const count = (admin: Person, table: typeof messages | typeof digests): Promise<number> =>
  inWorkspace(admin, async (tx) => tx.$count(table));
const taken = async (admin: Person): Promise<number> => (await inWorkspace(admin, loadMailbox))?.taken ?? 0;

async function until(done: () => Promise<boolean>, everyMs: number): Promise<void> {
  while (!(await done())) await sleep(everyMs);
}

const storage = await openStorage(settings());
const [full, other] = [await openDovecot(), await openDovecot()];
for (let index = 0; index < total; index++) await full.deliver(letter(index));
const [busy, quiet] = [await shopOn(full.form), await shopOn(other.form)];

const start = performance.now();
const stop = await startWorkers();
await time("The other workspace, from delivery to digest", 5, async (run) => {
  await other.deliver(letter(run));
  await until(async () => (await count(quiet, digests)) > run, 20);
});
console.log(`By then, ${await taken(busy)} of the backlog were in.`);
for (const share of [0.25, 0.5, 0.75, 1]) {
  await until(async () => (await taken(busy)) >= total * share, 200);
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  console.log(
    `${total * share} mails: ${((heapUsed + arrayBuffers) / 2 ** 20).toFixed(0)} MiB of live heap and buffers`,
  );
}
const rate = (total / (performance.now() - start)) * 1000;
console.log(`${await count(busy, messages)} of ${total} filed, ${rate.toFixed(0)} a second.`);
console.table(results);

await stop();
full.close();
other.close();
await storage.close();
