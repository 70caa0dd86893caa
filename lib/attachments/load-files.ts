import "server-only";
import { and, eq, inArray, isNotNull, type SQL } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { attachments, type Extract, type FileType, type Message } from "@/db/schema";
import type { Untrusted } from "@/db/untrusted/untrusted";

export type FileKey = { messageId: string; position: number };

/** An attachment without its bytes. `type` is null until its mail is unpacked, and `extract` until it is read. */
export type AttachedFile = FileKey & {
  filename: Untrusted;
  size: number;
  type: FileType | null;
  extract: Extract | null;
  hasPreview: boolean;
  /** Automatic and set-aside mail is never read, and nor are its files. */
  readable: boolean;
};

type Carrier = Pick<Message, "id" | "kind" | "attachments">;

export const isFile = ({ messageId, position }: FileKey): SQL | undefined =>
  and(eq(attachments.messageId, messageId), eq(attachments.position, position));

export const awaitsReading = ({ readable, extract }: AttachedFile): boolean => readable && extract === null;

export const mayRetry = ({ extract }: AttachedFile): boolean =>
  extract?.outcome === "failed" || extract?.outcome === "no_room";

/** In the thread's order. A thread without attachments costs no query. */
export async function loadFiles(tx: Tx, thread: Carrier[]): Promise<AttachedFile[]> {
  const carriers = thread.filter((message) => message.attachments.length > 0);
  if (carriers.length === 0) return [];
  const { messageId, position, type, extract, preview } = attachments;
  const ids = carriers.map(({ id }) => id);
  const rows = await tx
    .select({ messageId, position, type, extract, hasPreview: isNotNull(preview).mapWith(Boolean) })
    .from(attachments)
    .where(inArray(messageId, ids));
  const stored = new Map(rows.map((row) => [`${row.messageId} ${row.position}`, row]));
  return carriers.flatMap(({ id, kind, attachments: listed }) =>
    listed.map(({ filename, size }, at) => ({
      ...(stored.get(`${id} ${at}`) ?? { messageId: id, position: at, type: null, extract: null, hasPreview: false }),
      filename,
      size,
      readable: kind === "message",
    })),
  );
}
