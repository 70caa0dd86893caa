import type { Options } from "csv-parse";
import { MAX_ROW_BYTES } from "@/lib/orders/limits";

export const CSV_OPTIONS: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_empty_lines: true,
  max_record_size: MAX_ROW_BYTES,
  // Caps the cells in a record, so that a line of nothing but delimiters cannot fill the memory.
  ignore_last_delimiters: 20_000,
};

/** A spreadsheet hides the "sep=" line, so it does not count as a row. */
export function withoutSepLine(start: string): string {
  return start.replace(/^"?sep=.[",;\t]{0,999}(\r\n|\n|\r)/i, "");
}
