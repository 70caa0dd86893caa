import { z } from "zod";
import { type FileType, ORIGINS, UNREAD } from "@/db/schema/attachments";
import { fileType } from "./file-type";
import { MAX_FILE_CHARS, MAX_PREVIEW_BYTES } from "./limits";

export type FileJob = { type: Exclude<FileType, "other">; content: Uint8Array };

/** One character over the limit tells the server that there was more. */
const text = z.string().max(MAX_FILE_CHARS + 1);

/** A parser's answer. It is checked, since a file may have taken the parser over. */
export const parsedFile = z.object({
  outcome: z.enum([...ORIGINS, ...UNREAD]),
  text: text.default(""),
  hidden: text.default(""),
  cut: z.boolean().default(false),
  preview: z
    .custom<Uint8Array>((value) => value instanceof Uint8Array)
    .refine((bytes) => bytes.length <= MAX_PREVIEW_BYTES && fileType(bytes) === "jpeg")
    .optional(),
});

export type ParsedFile = Partial<z.output<typeof parsedFile>> & Pick<z.output<typeof parsedFile>, "outcome">;
