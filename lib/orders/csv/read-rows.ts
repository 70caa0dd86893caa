import { finished } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { CsvError, type Parser, parse } from "csv-parse";
import type { FileStyle, Mapping } from "@/db/schema";
import { MAX_CSV_ROWS, MAX_HEADER_CHANGES, MAX_ROW_BYTES } from "@/lib/orders/limits";
import { eachPaced, slices } from "@/lib/orders/pace";
import { Refusal } from "@/lib/runtime/refusal";
import { fold, readHeader } from "./columns";
import { decoderFor } from "./decode";
import { CSV_OPTIONS, withoutSepLine } from "./dialect";
import { blankStyle, labelsAt, learnStyle } from "./file-style";
import { findLayout } from "./find-layout";
import { pickRow, type Row } from "./row";

const SLICE_BYTES = 16_384;

/** Rows with the same key are one order. */
export type KeyedRow = Row & { key: string };

export type RowReader = {
  /** The rows that these next bytes of the file complete, without the empty ones. */
  read: (bytes: Uint8Array) => Promise<KeyedRow[]>;
  end: () => Promise<KeyedRow[]>;
  /** Complete after `end`. */
  style: FileStyle;
};

/** Reads a file piece by piece. `start` is its beginning, in which the header is looked for, and is not consumed. */
export function rowReader(start: Uint8Array, encoding: string, mapping: Mapping): RowReader {
  const layout = findLayout(start, encoding, mapping);
  let header = readHeader(layout.header, layout.headerRow, mapping);
  let width = layout.header.length;
  const style = blankStyle(layout.delimiter, header.labels);
  const rows: KeyedRow[] = [];
  let key: string | undefined;

  const labels = new Set(layout.header.map(fold).filter(Boolean));
  // Exports joined into one file each bring their own header, in which columns may have moved or been renamed.
  const isHeader = (record: string[]): boolean =>
    !/^\d/.test(record[header.positions.get("Created at") ?? 0] ?? "") &&
    new Set(record.filter((cell) => cell !== "" && labels.has(fold(cell)))).size >= 3;

  function changeHeader(record: string[], number: number): void {
    header = readHeader(record, number, mapping);
    width = record.length;
    if (isDeepStrictEqual(header.labels, labelsAt(style, number))) return;
    if (style.laterHeaders.push({ row: number, labels: header.labels }) > MAX_HEADER_CHANGES) {
      throw new Refusal("too_large", `The columns change more than ${MAX_HEADER_CHANGES} times. Join fewer exports.`);
    }
  }

  function take(record: string[], number: number): void {
    if (number <= layout.headerRow) return;
    if (isHeader(record)) {
      changeHeader(record, number);
      return;
    }
    const row = pickRow(record, number, header, width);
    if (!row) return;
    // A line that lost its number most likely belongs to the order above, which must not come in without it.
    key = row.cells.Name ?? (row.continues ? key : undefined) ?? ` row ${number}`;
    learnStyle(style, row);
    rows.push(Object.assign(row, { key }));
  }

  const parser = parse({
    ...CSV_OPTIONS,
    delimiter: layout.delimiter,
    on_record: (record: string[], { records, empty_lines }) => {
      take(record, records + empty_lines - 1);
      return null;
    },
  });
  const outcome = finished(parser.resume()).catch(() => {});
  // csv-parse builds an error for each record that is not as wide as its first, which under a title would be every one.
  parser.write(`${layout.delimiter.repeat(width - 1)}\n`);
  const decoder = decoderFor(start, encoding);
  let atStart = true;

  return {
    style,
    async read(bytes) {
      await eachPaced(slices(bytes, SLICE_BYTES), async (slice) => {
        const text = decoder.decode(slice, { stream: true });
        await new Promise((written) => parser.write(atStart ? withoutSepLine(text) : text, written));
        atStart = false;
        check(parser);
      });
      return rows.splice(0);
    },
    async end() {
      parser.end(decoder.decode());
      await outcome;
      check(parser);
      return rows.splice(0);
    },
  };
}

function check({ errored: cause, info }: Parser): void {
  const rowsRead = info.records + info.empty_lines - 1;
  if (rowsRead > MAX_CSV_ROWS) {
    const limit = MAX_CSV_ROWS.toLocaleString("en");
    throw new Refusal("too_large", `The file has more than ${limit} rows. Export a shorter range of dates.`);
  }
  if (!cause) return;
  if (!(cause instanceof CsvError)) throw cause;
  const fault =
    cause.code === "CSV_MAX_RECORD_SIZE"
      ? `is longer than ${MAX_ROW_BYTES / 1024} KiB, perhaps because a quotation mark is never closed`
      : "has a quotation mark that is never closed";
  throw new Refusal("invalid_input", `Row ${rowsRead + 1} ${fault}. Correct it, or export the file again.`, { cause });
}
