import { FINANCIAL_STATUSES, type FinancialStatus, type Import, type Mapping } from "@/db/schema";
import { fold } from "./columns";
import { badCell, type Row } from "./row";

const BY_FOLDED = new Map(FINANCIAL_STATUSES.map((status) => [fold(status), status]));

export function isShopifyStatus(text: string): boolean {
  return BY_FOLDED.has(fold(text));
}

export function meaningOf(text: string, { statuses = {} }: Mapping): FinancialStatus | undefined {
  const word = text.toLowerCase();
  return Object.entries(statuses).find(([own]) => own.toLowerCase() === word)?.[1] ?? BY_FOLDED.get(fold(text));
}

export function hasUnexplainedStatus({ style, mapping }: Pick<Import, "style" | "mapping">): boolean {
  return style?.otherStatuses.some((word) => !meaningOf(word, mapping)) ?? false;
}

export function readStatus(row: Row, text: string, mapping: Mapping): FinancialStatus {
  const status = meaningOf(text, mapping);
  if (status) return status;
  const problem = `is not one of ${FINANCIAL_STATUSES.join(", ")}. Say in the mapping what it means`;
  throw badCell(row, "Financial Status", problem, "statuses");
}
