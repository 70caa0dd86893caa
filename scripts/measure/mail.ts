// Posts mail to the production build on PostgreSQL, while the same process makes the digests.
// Arguments: the number of mails, and how many are in flight at once.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";
import { csv, mail, order } from "@/test/samples";
import { scratchDatabase } from "@/test/scratch-database";
import { newInstallation } from "@/test/server";
import { results, time } from "./bench";

const [size = 10_000, inFlight = 16] = process.argv.slice(2).map(Number);
const CUSTOMERS = 1000;
const REQUESTS = [
  "The apron from order NUMBER is too short. Please refund it.",
  "Where is my order NUMBER? It has been a week, and the tracking page shows nothing.",
  "One of the mugs in NUMBER arrived cracked, and I would like my money back for it.",
  "What is your policy on opened items? I am not sure that the grinder suits me.",
];

const from = (n: number): string => `buyer${n % CUSTOMERS}@customer.example`;
const numberOf = (n: number): string => `#${10_000 + (n % CUSTOMERS)}`;

/** Processor time so far in milliseconds, which other load on the machine hardly changes. Linux only. */
async function cpuTime(pids: unknown[]): Promise<number> {
  const stats = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/stat`, "utf8").catch(() => "")));
  const ticks = stats.flatMap((stat) => stat.split(") ")[1]?.split(" ").slice(11, 13) ?? []);
  return ticks.reduce((sum, count) => sum + Number(count) * 10, 0);
}

const databaseUrl = await scratchDatabase();
if (!databaseUrl) throw new Error("Set TEST_DATABASE_URL to a PostgreSQL superuser's address.");
const installation = await newInstallation({ DATABASE_URL: databaseUrl });
const sql = postgres(databaseUrl);
try {
  const { apiKey } = await installation.createWorkspace("Bench", "admin@bench.example");
  const { pid } = await installation.start();

  // Not `fetch`, which costs the client several times as much of the processors that it shares with the server.
  const options = { agent: new Agent({ keepAlive: true }), headers: { authorization: `Bearer ${apiKey}` } };
  const api = (route: string, body?: string | Buffer, status = 200): Promise<string> =>
    new Promise((resolve, reject) => {
      const call = request(
        `${installation.url}/api/v1${route}`,
        { ...options, method: body ? "POST" : "GET" },
        (reply) =>
          reply.statusCode === status
            ? resolve(text(reply))
            : reject(new Error(`${route} answered ${reply.statusCode}.`)),
      );
      call.on("error", reject).end(body);
    });
  const count = async (table: string): Promise<number> =>
    (await sql`select count(*)::int from ${sql(table)}`)[0]?.count;

  /** Asks for the ticket list ten times a second for as long as `work` takes. */
  async function meanwhile(name: string, work: () => Promise<unknown>): Promise<void> {
    const waits: number[] = [];
    let done = false;
    const working = time(name, 1, work).finally(() => {
      done = true;
    });
    const asking = async (): Promise<void> => {
      do {
        const start = performance.now();
        await api("/tickets?limit=20");
        waits.push(Math.round(performance.now() - start));
        await sleep(100);
      } while (!done);
    };
    await Promise.all([working, asking()]);
    waits.sort((a, b) => a - b);
    console.log(
      `${name}: other requests took ${waits[waits.length >> 1]} ms, at worst ${waits.at(-1)} ms (${waits.length})`,
    );
  }

  const orders = Array.from({ length: CUSTOMERS }, (_, n) => order({ number: numberOf(n), email: from(n) }));
  await api("/orders/import", csv(...orders));

  let next = 0;
  const post = async (): Promise<void> => {
    for (let n = next++; n < size; n = next++) {
      const asked = REQUESTS[n % REQUESTS.length]?.replace("NUMBER", numberOf(n));
      await api("/mail", mail({ from: from(n), text: `Hello,\n\n${asked}\n\nThanks,\nDana` }));
    }
  };
  const cpu = async (): Promise<[server: number, database: number]> => {
    const backends = await sql`select pid from pg_stat_activity where datname = current_database()`;
    return [await cpuTime([pid]), await cpuTime(backends.map((backend) => backend.pid))];
  };
  const before = await cpu();
  const perMail = async (): Promise<string> => {
    const [server, database] = (await cpu()).map((now, at) => ((now - (before[at] ?? 0)) / size).toFixed(1));
    return `Processor time a mail: ${server} ms in the server, ${database} ms in PostgreSQL.`;
  };
  const start = performance.now();
  const rate = (): number => Math.round(size / ((performance.now() - start) / 1000));
  await meanwhile(`${size} plain mails`, () => Promise.all(Array.from({ length: inFlight }, post)));
  console.log(`${rate()} mails a second came in, and ${await count("digests")} were read by then.`, await perMail());
  const stored = await Promise.all(["raw_mails", "tickets", "messages"].map(count));
  if (stored.some((rows) => rows !== size)) throw new Error(`Of ${size} mails, these are stored: ${stored}.`);
  while ((await count("digests")) < size) await sleep(500);
  console.log(`None is lost. With the last digest, that is ${rate()} a second.`, await perMail());

  const nested = (): string => mail({ headers: "Content-Type: text/html\r\n", text: `${"<div>".repeat(10_000)}Hello` });
  const headers = "Content-Type: application/octet-stream\r\nContent-Transfer-Encoding: base64\r\n";
  const file = randomBytes(MAX_MAIL_BYTES * 0.72)
    .toString("base64")
    .replace(/.{76}/g, "$&\r\n");
  const [large, tooLarge] = [Buffer.from(mail({ headers, text: file })), Buffer.alloc(MAX_MAIL_BYTES + 1)];
  await meanwhile("nothing", () => sleep(2000));
  await meanwhile("20 mails of 10,000 nested divs", () =>
    Promise.all(Array.from({ length: 20 }, () => api("/mail", nested()))),
  );
  await meanwhile(`a mail of ${(large.length / 2 ** 20).toFixed(1)} MiB`, () => api("/mail", large));
  await time("refusing a mail over the limit", 1, () => api("/mail", tooLarge, 413));
  console.table(results);
} finally {
  await Promise.all([sql.end(), installation.remove()]);
}
