import { z } from "zod";

export const BAD_CURSOR = "is not a cursor from an earlier page";

const blankAsMissing = (value: unknown): unknown => (value === "" ? undefined : value);
const LIMIT = "must be a whole number from 1 up";
const MAX_PAGE = 200;

export function pageInput<Cursor extends z.ZodType>(cursor: Cursor) {
  const limit = z.coerce
    .number(LIMIT)
    .int(LIMIT)
    .min(1, LIMIT)
    .overwrite((rows) => Math.min(rows, MAX_PAGE));
  return z.object({
    limit: z.preprocess(blankAsMissing, limit.default(50)),
    cursor: z.preprocess(blankAsMissing, cursor.optional()),
  });
}

/** For lists in id order, newest first. */
export const idPageInput = pageInput(z.uuid(BAD_CURSOR));
export type IdPageInput = z.infer<typeof idPageInput>;

export type Page<T> = { rows: T[]; nextCursor: string | null };

/** Takes the result of a query for `limit + 1` rows: the extra row shows that there is another page. */
export function toPage<T>(rows: T[], limit: number, cursorOf: (row: T) => string): Page<T> {
  const last = rows[limit - 1];
  return { rows: rows.slice(0, limit), nextCursor: last && rows.length > limit ? cursorOf(last) : null };
}
