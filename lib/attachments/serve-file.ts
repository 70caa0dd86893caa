import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { attachments, type FileType, messages } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Person } from "@/lib/auth/actor";
import type { ServedFile } from "@/lib/http/file-headers";
import { MAX_ATTACHMENTS } from "@/lib/mail/limits";
import { rowId } from "@/lib/runtime/inputs";
import { found } from "@/lib/runtime/refusal";
import { loadContent } from "./file-content";
import { opensInBrowser } from "./file-type";
import { type FileKey, isFile } from "./load-files";
import { unpackMail } from "./unpack-mail";

export const fileInput = z.object({
  messageId: rowId,
  position: z.coerce.number().int().min(0).max(MAX_ATTACHMENTS).catch(MAX_ATTACHMENTS),
  /** Present for the small image that we made of the file. */
  preview: z.string().optional(),
});

const EXTENSIONS: Partial<Record<FileType, string[]>> = {
  jpeg: ["jpg", "jpeg"],
  tiff: ["tif", "tiff"],
  heic: ["heic", "heif"],
  text: ["txt", "csv", "tsv", "md", "log"],
};

/** A saved file is opened by its extension, so a page that starts like an image must not be saved as ".html". */
function withTrueExtension(filename: string, type: FileType): string {
  const fitting = EXTENSIONS[type] ?? [type];
  const fits = type === "other" || fitting.some((extension) => filename.toLowerCase().endsWith(`.${extension}`));
  return fits ? filename : `${filename}.${fitting[0]}`;
}

/** The type that the sender declared is never used. */
export async function serveFile(person: Person, input: FileKey & { preview?: string }): Promise<ServedFile> {
  const lookUp = () =>
    inWorkspace(person, (tx) =>
      tx
        .select({ type: attachments.type, preview: attachments.preview, listed: messages.attachments })
        .from(attachments)
        .innerJoin(messages, eq(messages.id, attachments.messageId))
        .where(isFile(input)),
    );
  const [row] = await lookUp().then((rows) =>
    rows.length > 0 ? rows : unpackMail(person, input.messageId).then(lookUp),
  );
  const { type: own, preview, listed } = found(row, "attachment");
  const [content, type] =
    input.preview === undefined ? [await loadContent(person, input), own] : [preview, "jpeg" as const];
  const inline = opensInBrowser(type);
  return {
    content: found(content ?? undefined, "attachment"),
    filename: withTrueExtension(reveal(found(listed[input.position], "attachment").filename), type),
    contentType: inline ? `image/${type}` : "application/octet-stream",
    inline,
  };
}
