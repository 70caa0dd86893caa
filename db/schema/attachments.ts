import { integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { bytes, json, untrustedField } from "../columns";
import { messages } from "./messages";
import { tenantReference, workspaceId } from "./workspaces";

const FILE_TYPES = ["pdf", "png", "jpeg", "gif", "webp", "tiff", "bmp", "heic", "avif", "text", "other"] as const;
export type FileType = (typeof FILE_TYPES)[number];

/** Why a file gave no text. */
export const UNREAD = ["type", "small", "too_large", "locked", "damaged", "failed", "no_room", "missing"] as const;
export type Unread = (typeof UNREAD)[number];

/** `ocr` if any part of the text was recognized from pixels. */
export const ORIGINS = ["pdf", "ocr", "text_file"] as const;
export type Origin = (typeof ORIGINS)[number];

const extract = z.object({
  outcome: z.enum([...ORIGINS, ...UNREAD]),
  /** What a person would see. The only part of a file that a model gets. */
  text: untrustedField,
  hiddenText: untrustedField.nullable(),
  /** The file goes on past a limit on pages, time or characters. */
  cut: z.boolean(),
  /** A text file with bytes that are not UTF-8. */
  garbled: z.boolean(),
  milliseconds: z.int(),
});

export type Extract = z.infer<typeof extract>;

/** A file of `messages.attachments`, copied out of the raw mail when it is first read or downloaded. */
export const attachments = pgTable(
  "attachments",
  {
    workspaceId: workspaceId(),
    messageId: uuid().notNull(),
    position: integer().notNull(),
    /** Decided from the bytes, not by the sender. */
    type: text({ enum: FILE_TYPES }).notNull(),
    /** Null until the file is read. */
    extract: json(extract),
    /** A small JPEG of our own making. */
    preview: bytes(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.messageId, t.position] }),
    tenantReference("attachments_message", [t.workspaceId, t.messageId], messages),
  ],
);

/** A file's bytes. They are all stored before its row in `attachments` is. */
export const attachmentChunks = pgTable(
  "attachment_chunks",
  {
    workspaceId: workspaceId(),
    messageId: uuid().notNull(),
    position: integer().notNull(),
    index: integer().notNull(),
    content: bytes().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.messageId, t.position, t.index] }),
    tenantReference("attachment_chunks_message", [t.workspaceId, t.messageId], messages),
  ],
);
