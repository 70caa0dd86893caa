import { z } from "zod";

/** A malformed id becomes one that no row has, so it gets the same answer as a foreign or a missing one. */
export const rowId = z.uuid().catch("00000000-0000-0000-0000-000000000000");

/** A browser leaves an unticked box out of the form. */
export const checkbox = z.stringbool().default(false);

/** Text typed by a signed-in person. Browsers submit line breaks as CRLF. */
export function typedText(max: number): z.ZodType<string, string> {
  return z
    .string("is required")
    .overwrite((text) => text.replaceAll("\r\n", "\n").replaceAll("\0", ""))
    .trim()
    .min(1, "is required")
    .max(max, `is longer than ${max.toLocaleString("en")} characters`);
}

export function upload(maxBytes: number): z.ZodFile {
  return z
    .file("choose a file")
    .min(1, "is empty")
    .max(maxBytes, `is larger than ${maxBytes / 2 ** 20} MB`);
}

/** A ticket's revision, as the page showed it. */
export const seenRevision = z.coerce.number().int().min(0).optional();
