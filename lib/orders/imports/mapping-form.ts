import { z } from "zod";
import type { Mapping } from "@/db/schema";
import { parseInput } from "@/lib/runtime/parse-input";
import { mappingInput } from "./choose-reading";

const field = z.string().optional();
const group = z.record(z.string(), z.string()).optional();

/** A status word may hold any character, so it is a field's value and not its name: `words.0` means `meanings.0`. */
export const mappingForm = z.object({
  columns: group,
  words: group,
  meanings: group,
  currency: field,
  status: field,
  dateOrder: field,
  decimalMark: field,
  tax: field,
});

/** Only what the form asked about. A field left blank takes back an earlier choice. */
export function toMapping({ columns, words, meanings = {}, ...fields }: z.infer<typeof mappingForm>): Mapping {
  const choices = new Map<string, unknown>(Object.entries(fields).map(([name, value]) => [name, value || undefined]));
  if (fields.currency) choices.set("currency", fields.currency.trim().toUpperCase());
  if (columns) {
    choices.set(
      "columns",
      Object.fromEntries(Object.entries(columns).map(([column, label]) => [column, label || null])),
    );
  }
  if (words) {
    const answered = Object.entries(words).filter(([index]) => meanings[index]);
    choices.set("statuses", Object.fromEntries(answered.map(([index, word]) => [word, meanings[index]])));
  }
  return parseInput(mappingInput, Object.fromEntries(choices));
}
