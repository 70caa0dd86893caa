import { expect, test, vi } from "vitest";
import { withFiles } from "@/lib/attachments/with-files";
import { ParserProcess } from "@/lib/mail/html/parser-process";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { getTicket } from "@/lib/tickets/view-ticket";
import { rawSql } from "@/test/database";
import { mail } from "@/test/samples";
import { APRON, newShop } from "@/test/shop";
import { openQueue } from "./open-queue";
import { startWorkers } from "./start-workers";

test("while every file parser is stuck, other mail is parsed and read", async ({ onTestFinished }) => {
  await rawSql("delete from pgboss.job");
  const shop = await newShop();
  const stuck = [];
  const { run } = ParserProcess.prototype;
  const spy = vi.spyOn(ParserProcess.prototype, "run").mockImplementation(function (job) {
    return job.type === "pdf" ? new Promise((resolve) => stuck.push(resolve)) : run.call(this, job);
  });
  const slow = [];
  for (const name of ["a", "b"]) {
    const source = withFiles(mail({ text: APRON }), [{ name, content: Buffer.from("%PDF-1.4") }]);
    slow.push((await ingestMail(shop.agent, Buffer.from(source), "api")).ticketId);
  }
  const stop = await startWorkers();
  onTestFinished(() =>
    stop()
      .then(openQueue)
      .finally(() => spy.mockRestore()),
  );
  const eventually = (read) => expect.poll(read, { timeout: 20_000 });
  const isRead = async (ticketId) => (await getTicket(shop.agent, ticketId)).reading !== null;
  await eventually(() => stuck.length).toBe(2);

  const quick = await shop.receive({ text: "<p>Hello</p>", headers: "Content-Type: text/html\r\n" });
  await eventually(() => isRead(quick)).toBe(true);
  for (const fail of stuck) fail(null);
  await eventually(() => Promise.all(slow.map(isRead))).toEqual([true, true]);
});
