import "server-only";
import { and, eq, isNull } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { attachments, type Extract, messages, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";
import { sum } from "@/lib/orders/balance";
import { inTurn } from "@/lib/runtime/take-turns";
import { loadTicket, stayingId } from "@/lib/tickets/load-ticket";
import { loadContent } from "./file-content";
import { MAIL_MS, MAX_TICKET_CHARS } from "./limits";
import { type AttachedFile, awaitsReading, isFile, loadFiles } from "./load-files";
import { type Parse, withFileParser } from "./parse-file";
import type { ParsedFile } from "./parsed-file";
import { toExtract } from "./to-extract";
import { unpackMail } from "./unpack-mail";

const charactersOf = ({ extract }: AttachedFile): number =>
  (extract?.text.length ?? 0) + (extract?.hiddenText?.length ?? 0);

function ticketFiles(actor: Actor, ticketId: string): Promise<AttachedFile[]> {
  const columns = { id: messages.id, kind: messages.kind, attachments: messages.attachments };
  return inWorkspace(actor, async (tx) =>
    loadFiles(
      tx,
      await tx
        .select(columns)
        .from(messages)
        .where(eq(messages.ticketId, stayingId(ticketId)))
        .orderBy(messages.id),
    ),
  );
}

async function store(tx: Tx, actor: Actor, file: AttachedFile, extract: Extract, preview?: Uint8Array): Promise<void> {
  // Through the message, since its ticket may have been merged into another meanwhile.
  const [message] = await tx.select({ id: messages.ticketId }).from(messages).where(eq(messages.id, file.messageId));
  if (!message) return;
  if (extract.hiddenText) await tx.update(tickets).set({ hasHiddenText: true }).where(eq(tickets.id, message.id));
  await tx
    .update(attachments)
    .set({ extract, preview })
    .where(and(isFile(file), isNull(attachments.extract)));
  await record(tx, actor, {
    tool: "read_attachment",
    target: `ticket:${message.id}`,
    args: [file.messageId, file.position],
    decision: extract.outcome === "failed" ? "failed" : "succeeded",
    reason: extract.hiddenText ? "hidden_text" : extract.outcome,
  });
}

async function parseStored(actor: Actor, file: AttachedFile, parse: Parse): Promise<ParsedFile> {
  if (file.type === "other") return { outcome: "type" };
  const content = await loadContent(actor, file);
  return content && file.type ? parse({ type: file.type, content }) : { outcome: "missing" };
}

async function readMailFiles(actor: Actor, ticketId: string, messageId: string, parse: Parse): Promise<void> {
  const all = await ticketFiles(actor, ticketId);
  const own = all.filter((file) => file.messageId === messageId);
  let room = MAX_TICKET_CHARS - sum(all, charactersOf);
  let time = MAIL_MS - sum(own, ({ extract }) => extract?.milliseconds ?? 0);
  for (const file of own.filter(awaitsReading)) {
    const started = Date.now();
    const parsed: ParsedFile = room > 0 && time > 0 ? await parseStored(actor, file, parse) : { outcome: "no_room" };
    const extract = toExtract(parsed, Date.now() - started, room);
    await inWorkspace(actor, (tx) => store(tx, actor, file, extract, parsed.preview));
    room -= charactersOf({ ...file, extract });
    time -= extract.milliseconds;
  }
}

/** Reads each of a ticket's files that has not been read. A file that cannot be is marked, and left until a person asks again. */
export async function readFiles(actor: Actor, askedId: string): Promise<void> {
  // Callers take turns whichever of a merged ticket's ids they hold.
  const { id: ticketId } = await inWorkspace(actor, (tx) => loadTicket(tx, askedId));
  return inTurn(`files ${actor.workspaceId} ${ticketId}`, async () => {
    const unread = (await ticketFiles(actor, ticketId)).filter(awaitsReading);
    // The newest mail first, as it has the best claim to the ticket's room.
    for (const messageId of new Set(unread.map((file) => file.messageId).reverse())) {
      await unpackMail(actor, messageId);
      await withFileParser((parse) => readMailFiles(actor, ticketId, messageId, parse));
    }
  });
}
