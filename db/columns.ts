import { bigint, customType, timestamp } from "drizzle-orm/pg-core";
import { z } from "zod";
import { reveal } from "./untrusted/reveal";
import { Untrusted, untrusted } from "./untrusted/untrusted";

export const instant = () => timestamp({ withTimezone: true, precision: 3 });

export const minorUnits = () => bigint({ mode: "number" });

export const bytes = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });

/** Text that sorts by byte, so that a prefix is a range of an ordinary index. */
export const byteOrderedText = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

/** The column does the wrapping, so no query can forget to. */
export const untrustedText = customType<{ data: Untrusted; driverData: string }>({
  dataType: () => "text",
  toDriver: reveal,
  fromDriver: (text) => new Untrusted(text),
});

/** The same, for a field inside a `json` column. */
export const untrustedField = z.codec(z.string(), z.instanceof(Untrusted), { decode: untrusted, encode: reveal });

/** A jsonb column that is validated on the way in and on the way out. */
export function json<Schema extends z.ZodType>(schema: Schema) {
  return customType<{ data: z.output<Schema>; driverData: unknown }>({
    dataType: () => "jsonb",
    toDriver: (value) => JSON.stringify(z.encode(schema, value)),
    fromDriver: (stored) => schema.parse(stored),
  })();
}
