import { BadRow, type Row } from "./row";

export type LineRow<Line> = { row: Row; line: Line };

type Evidence<Line> = { blankAfterFirstRow: boolean; addsUp: (lines: Line[]) => boolean };

/**
 * The order's lines, once each, however often the order was pasted. Equal rows are not always copies: an order
 * can list one product twice.
 */
export function dropCopies<Line>(lineRows: LineRow<Line>[], { blankAfterFirstRow, addsUp }: Evidence<Line>): Line[] {
  if (lineRows.filter(({ row }) => !row.continues).length < 2) return lineRows.map(({ line }) => line);
  const groups = new Map<string, LineRow<Line>[]>();
  for (const lineRow of lineRows) {
    const key = JSON.stringify([lineRow.line, lineRow.row.continues]);
    const group = groups.get(key) ?? [];
    group.push(lineRow);
    groups.set(key, group);
  }
  const equalRows = [...groups.values()];
  const mostCopies = equalRows.map(({ length }) => length).reduce(greatestCommonDivisor);
  const oneOf = (copies: number): Line[] => {
    const kept = new Set(equalRows.flatMap((group) => group.slice(0, group.length / copies)));
    return lineRows.filter((lineRow) => kept.has(lineRow)).map(({ line }) => line);
  };

  const repeat = equalRows.flatMap((group) => group.slice(1)).find(({ row }) => !row.continues);
  if (!repeat) return oneOf(1);

  if (lineRows.some(({ row }) => row.continues)) {
    if (lineRows.filter(({ row }) => !row.continues).length === mostCopies) return oneOf(mostCopies);
    throw new BadRow(repeat.row, "The order is in the file more than once, with different lines. Keep one copy.");
  }

  // Every row carries the order's values, so only the money can tell a copy from a second, equal line.
  if (mostCopies === 1) return oneOf(1);
  for (let copies = 1; copies <= mostCopies; copies++) {
    if (mostCopies % copies === 0 && addsUp(oneOf(copies))) return oneOf(copies);
  }
  if (blankAfterFirstRow) return oneOf(mostCopies);
  throw new BadRow(
    repeat.row,
    "The row repeats an earlier one, and no Total shows whether it is a copy. Remove it, or add up the quantities.",
  );
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
