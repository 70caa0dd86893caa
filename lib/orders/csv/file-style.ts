import { AMOUNT_COLUMNS, type FileStyle, type Mapping } from "@/db/schema";
import { dayOrderOf } from "./dates";
import { decimalMarkOf } from "./numbers";
import type { Row } from "./row";
import { isShopifyStatus } from "./statuses";

const MAX_OTHER_STATUSES = 30;
const MAX_STATUS_LENGTH = 100;

/** The mapping, with what the file itself settles. */
export type Reading = Mapping & Pick<FileStyle, "delimiter" | "blankAfterFirstRow">;

export function blankStyle(delimiter: string, labels: FileStyle["labels"]): FileStyle {
  const seen = { laterHeaders: [], decimalMarks: [], dateOrders: [], otherStatuses: [] };
  return { delimiter, labels, ...seen, blankAfterFirstRow: false, unreconciled: 0 };
}

/** The columns under which a row stands. */
export function labelsAt({ labels, laterHeaders }: FileStyle, row: number): FileStyle["labels"] {
  return laterHeaders.findLast((header) => header.row < row)?.labels ?? labels;
}

function note<T>(seen: T[], value: T | null): void {
  if (value !== null && !seen.includes(value)) seen.push(value);
}

export function learnStyle(style: FileStyle, { cells, continues }: Row): void {
  for (const column of AMOUNT_COLUMNS) {
    const text = cells[column];
    if (text) note(style.decimalMarks, decimalMarkOf(text));
  }
  note(style.dateOrders, dayOrderOf(cells["Created at"] ?? ""));
  style.blankAfterFirstRow ||= continues;

  const status = cells["Financial Status"];
  const isOther = status && status.length <= MAX_STATUS_LENGTH && !isShopifyStatus(status);
  if (isOther && style.otherStatuses.length < MAX_OTHER_STATUSES) note(style.otherStatuses, status.toLowerCase());
}

function unanimous<T>(votes: T[]): T | undefined {
  return votes.length === 1 ? votes[0] : undefined;
}

/** What a file proves counts for more than a choice, which may have been saved from another file. */
export function readingOf(style: FileStyle, mapping: Mapping): Reading {
  return {
    ...mapping,
    delimiter: style.delimiter,
    blankAfterFirstRow: style.blankAfterFirstRow,
    decimalMark: unanimous(style.decimalMarks) ?? mapping.decimalMark,
    dateOrder: unanimous(style.dateOrders) ?? mapping.dateOrder,
  };
}
