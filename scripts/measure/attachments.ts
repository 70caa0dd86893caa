// Times the reading of attachments on the production build, and scores OCR. Memory is read from Linux's /proc.
// Arguments: how many receipts of each look to score (10), and the first seed.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { readReceipts } from "@/lib/assistant/reader/rules/receipts";
import { withFileParser } from "@/lib/attachments/parse-file";
import { simplePdf } from "@/lib/attachments/simple-pdf";
import { withFiles } from "@/lib/attachments/with-files";
import { blankImage, longPdf, pdfBomb, picture, pixelBomb, RECEIPT, scan } from "@/test/files";
import { mail } from "@/test/samples";
import { newInstallation } from "@/test/server";
import { launchOptions } from "../launch/chromium.mjs";
import { results, signIn, time } from "./bench";
import { drawReceipt, LOOKS, type Look } from "./receipts";

const [receipts = 10, firstSeed = 1001] = process.argv.slice(2).map(Number);
const browser = await chromium.launch(launchOptions());

/** The most memory that any of the server's file parsers has held, in megabytes. */
function parserPeak(server: number | undefined): number {
  const read = (pid: unknown, file: string): string => readFileSync(`/proc/${pid}/${file}`, "utf8");
  try {
    const children = read(server, `task/${server}/children`).split(" ").filter(Boolean);
    const parsers = children.filter((pid) => read(pid, "cmdline").includes("file-child"));
    return Math.max(0, ...parsers.map((pid) => Number(/VmHWM:\s*(\d+)/.exec(read(pid, "status"))?.[1] ?? 0) >> 10));
  } catch {
    // The parser ended between two reads.
    return 0;
  }
}

async function measureServer(): Promise<void> {
  const photo = (await drawReceipt(browser, "Photo", 1)).content;
  const cases: Record<string, Uint8Array[]> = {
    "PDF, 1 page": [simplePdf(RECEIPT)],
    "PDF, 50 pages": [await longPdf(50)],
    "Scanned PDF, 5 pages": [await scan(await picture(RECEIPT, 2_000_000), { pages: 5 })],
    Screenshot: [(await drawReceipt(browser, "Screenshot", 1)).content],
    "Photo, 12 MP": [photo],
    "Photo, 48 MP": [await picture(RECEIPT, 48_000_000)],
    "100 logos": Array(100).fill(await blankImage(120, 40)),
    "Other file, 17 MB": [randomBytes(17 * 2 ** 20)],
    "PNG that claims 900 MP": [await pixelBomb(30_000)],
    "PDF that inflates to 900 MB": [await pdfBomb(900)],
  };
  const installation = await newInstallation();
  try {
    const { apiKey, email } = await installation.createWorkspace("Bench", "admin@bench.example");
    const { pid } = await installation.start();
    const api = installation.api(apiKey);
    const page = await browser.newPage({ baseURL: installation.url });
    await signIn(page, installation.url, email);
    const post = async (source: string): Promise<string> => (await api("/mail", source)).body.ticketId;
    const isRead = async (ticketId: string): Promise<boolean> =>
      (await api(`/tickets/${ticketId}`)).body.digest !== null;
    const otherMail = async (): Promise<number> => {
      const start = performance.now();
      const ticketId = await post(mail({ text: "<p>Hello</p>", headers: "Content-Type: text/html\r\n" }));
      while (!(await isRead(ticketId))) await sleep(20);
      return Math.round(performance.now() - start);
    };
    await otherMail();

    const table: Record<string, object> = {};
    for (const [name, contents] of Object.entries(cases)) {
      const ticketId = await post(
        withFiles(
          mail({ text: name }),
          contents.map((content) => ({ name: "file", content })),
        ),
      );
      const start = performance.now();
      const other = otherMail();
      const waits: number[] = [];
      let peak = 0;
      for (let done = false; !done; await sleep(20)) {
        const asked = performance.now();
        done = await isRead(ticketId);
        waits.push(Math.round(performance.now() - asked));
        peak = Math.max(peak, parserPeak(pid));
      }
      const seconds = Number(((performance.now() - start) / 1000).toFixed(1));
      waits.sort((a, b) => a - b);
      const html = await (await page.request.get(`/tickets/${ticketId}`)).text();
      table[name] = {
        "to digest, s": seconds,
        "parser, MB": peak,
        "request, median ms": waits[waits.length >> 1],
        "request, worst ms": waits.at(-1),
        "other mail's digest, ms": await other,
        note: /(?:Unreadable|Not read|Only its)[^.<]{0,30}/.exec(html)?.[0] ?? "",
      };
      const last = html.match(/(?<=href=")\/attachments\/[^"]+/g)?.at(-1) ?? "";
      if (/logos|17 MB|12 MP/.test(name))
        await time(`Download: ${name}`, 5, () => page.request.get(last, { failOnStatusCode: true }));
    }
    console.table(table);
    console.table(results);
  } finally {
    await installation.remove();
  }
}

async function score(look: Look): Promise<object> {
  const counts = { receipts, "order right": 0, "order wrong": 0, "total right": 0, "total wrong": 0 };
  const words: boolean[] = [];
  for (let index = 0; index < receipts; index++) {
    const sample = await drawReceipt(browser, look, firstSeed + LOOKS.indexOf(look) * receipts + index);
    const content = look === "Scan" ? await scan(sample.content) : sample.content;
    const type = look === "PDF" || look === "Scan" ? "pdf" : look === "Screenshot" ? "png" : "jpeg";
    const { text = "" } = await withFileParser((parse) => parse({ type, content }));
    const attachments = [{ handle: "file1", name: "", origin: "ocr" as const, text }];
    const [read] = readReceipts([{ from: "customer", text: "", attachments }]);
    if (read?.orderNumber)
      counts[read.orderNumber.replace("#", "") === sample.orderNumber ? "order right" : "order wrong"]++;
    if (read?.amount) counts[read.amount === sample.amount ? "total right" : "total wrong"]++;
    words.push(...sample.words.map((word) => text.split(/\s+/).includes(word)));
  }
  return { ...counts, "words found, %": Math.round((100 * words.filter(Boolean).length) / words.length) };
}

try {
  await measureServer();
  const scores: Record<string, object> = {};
  for (const look of receipts > 0 ? LOOKS : []) scores[look] = await score(look);
  console.table(scores);
} finally {
  await browser.close();
}
