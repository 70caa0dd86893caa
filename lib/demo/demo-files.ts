import type { DemoTicket } from "@/db/demo/types";
import type { attachments } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import type { AttachedFile } from "@/lib/attachments/load-files";
import { withFileParser } from "@/lib/attachments/parse-file";
import type { ParsedFile } from "@/lib/attachments/parsed-file";
import { simplePdf } from "@/lib/attachments/simple-pdf";
import { toExtract } from "@/lib/attachments/to-extract";

export type DemoFile = AttachedFile & typeof attachments.$inferInsert & { content: Uint8Array };

// Every sandbox gets the same receipt, so it goes through the parser once.
const parsed = new Map<string[], ParsedFile>();

/** The receipt that is attached to a demo message, made and read. */
export async function demoFiles({ receipt }: DemoTicket["messages"][number], messageId: string): Promise<DemoFile[]> {
  if (!receipt) return [];
  const file = { type: "pdf", content: simplePdf(receipt) } as const;
  const read = parsed.get(receipt) ?? (await withFileParser((parse) => parse(file)));
  if (read.outcome !== "failed") parsed.set(receipt, read);
  const { preview } = read;
  const listed = { messageId, position: 0, filename: untrusted("receipt.pdf"), size: file.content.length };
  return [{ ...listed, ...file, extract: toExtract(read, 0), preview, hasPreview: Boolean(preview), readable: true }];
}
