import { AMOUNT_COLUMNS } from "./columns";
import { type DayOrder, dayOrderOf } from "./dates";
import { type DecimalMark, decimalMarkOf, type NumberStyle } from "./numbers";
import { paced } from "./pace";
import { isContinuation, type Row } from "./row";

/** What the file as a whole says about values that could be read two ways. */
export type FileStyle = NumberStyle & {
  dayOrder: DayOrder | null;
  /** Orders have their status on one row only, so a second such row is a second copy. */
  blankAfterFirstRow: boolean;
};

export async function learnFileStyle(rows: Row[], delimiter: string): Promise<FileStyle> {
  const marks = new Set<DecimalMark | null>();
  const dayOrders = new Set<DayOrder | null>();
  let blankAfterFirstRow = false;
  for await (const row of paced(rows)) {
    for (const column of AMOUNT_COLUMNS) {
      const text = row.cells[column];
      if (text) marks.add(decimalMarkOf(text));
    }
    dayOrders.add(dayOrderOf(row.cells["Created at"] ?? ""));
    blankAfterFirstRow ||= isContinuation(row);
  }
  return { delimiter, decimalMark: unanimous(marks), dayOrder: unanimous(dayOrders), blankAfterFirstRow };
}

function unanimous<T>(votes: Set<T | null>): T | null {
  const [first = null, ...others] = [...votes].filter((vote) => vote !== null);
  return others.length === 0 ? first : null;
}
