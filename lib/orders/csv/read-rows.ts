import { finished } from "node:stream/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { CsvError, type Options, parse } from "csv-parse";
import { Refusal } from "@/lib/runtime/refusal";
import { countKnownColumns, fold, type Header, readHeader } from "./columns";
import { MAX_CSV_ROWS, MAX_ROW_BYTES } from "./limits";
import { paced } from "./pace";
import type { Row } from "./row";

const DELIMITERS = [",", ";", "\t", "|"];
const CHUNK_BYTES = 4096;
const HEADER_SEARCH = { bytes: 64 * 1024, records: 50 };

const CSV_OPTIONS: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_empty_lines: true,
  max_record_size: MAX_ROW_BYTES,
  // Caps the cells in a record, so that a line of nothing but delimiters cannot fill the memory.
  ignore_last_delimiters: 20_000,
};

type Layout = { delimiter: string; headerRow: number };

/** The rows below the header, without the empty ones. */
export async function readRows(bytes: Uint8Array): Promise<{ rows: Row[]; delimiter: string }> {
  // A spreadsheet hides the "sep=" line, so it does not count as a row.
  const csv = Buffer.from(legacyHookDecode(bytes).replace(/^"?sep=.[",;\t]{0,999}(\r\n|\n|\r)/i, ""));
  const { delimiter, headerRow } = await findLayout(csv);
  const rows: Row[] = [];
  let header: Header = new Map();
  let width = 0;

  await eachRecord(csv, { delimiter }, (record, number) => {
    if (number > MAX_CSV_ROWS) {
      const limit = MAX_CSV_ROWS.toLocaleString("en");
      throw new Refusal("too_large", `The file has more than ${limit} rows. Export a shorter range of dates.`);
    }
    if (number < headerRow) return;
    // Exports joined into one file each bring their own header.
    if (number === headerRow || (fold(record[header.get("Name") ?? 0] ?? "") === "name" && isHeader(record))) {
      header = readHeader(record, number);
      width = record.length;
      return;
    }
    const cells = pickCells(record, header);
    const overflows = record.slice(width).some((cell) => cell.trim() !== "");
    if (Object.keys(cells).length > 0) rows.push({ number, header, cells, overflows });
  });
  return { rows, delimiter };
}

function isHeader(record: string[]): boolean {
  // NULs between the letters are UTF-16 with no byte-order mark, in which other alphabets would come out garbled.
  return countKnownColumns(record) >= 3 && !record.some((label) => label.includes("\0"));
}

function pickCells(record: string[], header: Header): Row["cells"] {
  const cells: Row["cells"] = {};
  for (const [column, index] of header) {
    const text = record[index]?.replaceAll("\0", "").trim();
    if (text) cells[column] = text;
  }
  return cells;
}

/** Tries each delimiter on the first rows, until one of them shows a header. */
async function findLayout(csv: Buffer): Promise<Layout> {
  const start = csv.subarray(0, HEADER_SEARCH.bytes);
  for (const delimiter of DELIMITERS) {
    let headerRow: number | undefined;
    // The sample may end inside a quoted cell, and a wrong delimiter misplaces every quote.
    await eachRecord(start, { delimiter, to: HEADER_SEARCH.records, skip_records_with_error: true }, (record, row) => {
      if (isHeader(record)) headerRow ??= row;
    });
    if (headerRow) return { delimiter, headerRow };
  }

  throw new Refusal(
    "invalid_input",
    start.includes(0)
      ? 'The file is not UTF-8 text: it may be a workbook, an archive or in another encoding. Save it as "CSV UTF-8".'
      : 'The file has no header row with columns such as "Name", "Email" and "Total". Upload a Shopify order export.',
  );
}

async function eachRecord(
  csv: Buffer,
  options: Options,
  visit: (record: string[], row: number) => void,
): Promise<void> {
  const parser = parse({
    ...CSV_OPTIONS,
    ...options,
    on_record: (record: string[], { records, empty_lines }) => {
      visit(record, records + empty_lines);
      return null;
    },
  });
  const feed = async (): Promise<void> => {
    for await (const chunk of paced(chunks(csv))) {
      if (!parser.writable) return;
      parser.write(chunk);
    }
    parser.end();
  };

  try {
    await Promise.all([finished(parser.resume()), feed()]);
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const row = parser.info.records + parser.info.empty_lines + 1;
    const fault =
      cause.code === "CSV_MAX_RECORD_SIZE"
        ? `is longer than ${MAX_ROW_BYTES / 1024} KiB, perhaps because a quotation mark is never closed`
        : "has a quotation mark that is never closed";
    throw new Refusal("invalid_input", `Row ${row} ${fault}. Correct it, or export the file again.`, { cause });
  }
}

function* chunks(csv: Buffer): Generator<Buffer> {
  for (let start = 0; start < csv.length; start += CHUNK_BYTES) yield csv.subarray(start, start + CHUNK_BYTES);
}
