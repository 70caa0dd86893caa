import { runInNewContext } from "node:vm";
import { filesOf } from "@/lib/attachments/files-of";
import { CHILD_HEAP_MB, CHILD_JOB_MS } from "@/lib/mail/limits";
import { type MimeContent, readMime } from "@/lib/mail/parse/read-mime";
import { type HtmlReading, readHtml } from "./read-html";

export type Jobs = {
  mime: { input: Uint8Array; output: MimeContent };
  files: { input: Uint8Array; output: Uint8Array[] };
  html: { input: string; output: HtmlReading };
};

type Job = { [Name in keyof Jobs]: { name: Name; input: Jobs[Name]["input"] } }[keyof Jobs];

async function run(job: Job): Promise<Jobs[keyof Jobs]["output"]> {
  if (job.name === "mime") return readMime(job.input);
  if (job.name === "files") return filesOf(job.input);
  // The parent enforces the limit. This later one ends the work when the parent itself was killed meanwhile.
  return runInNewContext("read()", { read: () => readHtml(job.input) }, { timeout: CHILD_JOB_MS * 1.5 });
}

// The channel is all that keeps this process running, so it ends when the parent does.
process.on("message", async (job: Job) => {
  const output = await run(job).catch(() => null);
  // Memory grows with every document parsed on the window, so the process is replaced before a job runs out of it.
  process.send?.({ output, worn: process.memoryUsage().heapUsed > (CHILD_HEAP_MB / 2) * 1024 ** 2 });
});
process.send?.({ output: "ready" });
