import { parse } from "csv-parse/sync";
import type { Mapping } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";
import { fold } from "./columns";
import { CHOOSE_ENCODING, decoderFor } from "./decode";
import { CSV_OPTIONS, withoutSepLine } from "./dialect";
import { KNOWN_LABELS, namesOrderNumber } from "./known-labels";

const DELIMITERS = [",", ";", "\t", "|"];
const SEARCH = { bytes: 64 * 1024, records: 50 };
const MAX_COLUMNS = 1000;

/** `samples` are the first records below the header. */
export type Layout = { delimiter: string; headerRow: number; header: string[]; samples: string[][] };

const filled = (record: string[]): number => record.filter(Boolean).length;

/** Each of the first records, as if it were the header. */
function candidates(text: string, delimiter: string): Layout[] {
  const records: { row: number; cells: string[] }[] = [];
  parse(text, {
    ...CSV_OPTIONS,
    delimiter,
    to: SEARCH.records,
    // The text may end inside a quoted cell, and a wrong delimiter misplaces every quote.
    skip_records_with_error: true,
    on_record: (cells, info) => {
      records.push({ row: info.records + info.empty_lines, cells: cells.map((cell) => cell.trim()) });
      return null;
    },
  });
  // NULs between the letters are UTF-16 with no byte-order mark, in which other alphabets would come out garbled.
  const readable = records.filter(({ cells }) => filled(cells) > 0 && !cells.some((cell) => cell.includes("\0")));
  return readable.map(({ row, cells }, index) => ({
    delimiter,
    headerRow: row,
    header: cells,
    samples: readable.slice(index + 1).map((record) => record.cells),
  }));
}

const holdsValues = (record: string[]): boolean =>
  record.some((cell) => /^[\d\s.,:/-]{3,}$|^\P{L}*\d\P{L}*$|@.+\./u.test(cell));

/** For labels in any language: a title has far fewer cells than the table below it, and a label has letters. */
function firstFullRow(layouts: Layout[]): Layout | undefined {
  const widest = Math.max(3, ...layouts.map(({ header }) => filled(header)));
  const layout = layouts.find(({ header }) => filled(header) >= Math.max(3, widest * 0.6));
  return layout && holdsValues(layout.header) ? undefined : layout;
}

const wideRows = ({ samples }: Layout): string[][] => samples.filter((record) => filled(record) >= 3);

/** A title or a summary can use a header's words. The real header then follows it, with more of them. */
function isTitle(layout: Layout, known: (record: string[]) => number): boolean {
  const { header } = layout;
  const below = wideRows(layout);
  const [next] = below;
  if (!next) return false;
  const saysMore = (record: string[]): boolean => known(record) > known(header) && !holdsValues(record);
  if (saysMore(next) || (filled(next) > filled(header) && !holdsValues(next))) return true;
  // With values under it, it may head the first of several joined exports, and those have an order number.
  return (holdsValues(header) || !header.some(namesOrderNumber)) && below.some(saysMore);
}

/** Tries each delimiter on the start of a file, until one of them shows a header. */
export function findLayout(start: Uint8Array, encoding: string, { columns = {} }: Mapping): Layout {
  const text = withoutSepLine(decoderFor(start, encoding).decode(start.subarray(0, SEARCH.bytes)));
  const mapped = new Set(Object.values(columns).flatMap((label) => (label && fold(label)) || []));
  const known = (header: string[]): number =>
    header.map(fold).filter((label) => KNOWN_LABELS.has(label) || mapped.has(label)).length;

  const byShape: Layout[] = [];
  let withoutRows: Layout | undefined;
  for (const delimiter of DELIMITERS) {
    const layouts = candidates(text, delimiter).filter(
      (layout) => layout.header.length <= MAX_COLUMNS && (known(layout.header) < 3 || !isTitle(layout, known)),
    );
    const layout = layouts.find(({ header }) => known(header) >= 3);
    if (layout && wideRows(layout).length > 0) return layout;
    // An empty export, or a title that is written with another delimiter than its table.
    withoutRows ??= layout;
    if (!layout) byShape.push(...[firstFullRow(layouts) ?? []].flat());
  }
  const [widest] = [withoutRows ?? [], byShape].flat().sort((a, b) => filled(b.header) - filled(a.header));
  if (!withoutRows && text.includes("\0")) {
    throw new Refusal(
      "invalid_input",
      `The file is not text in this encoding: it may be a workbook or an archive. ${CHOOSE_ENCODING}.`,
    );
  }
  if (widest) return widest;
  throw new Refusal(
    "invalid_input",
    "The file has no header row. One of its first rows must name the columns, such as the order number, email and total.",
  );
}
