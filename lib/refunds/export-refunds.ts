import "server-only";
import { stringify } from "csv-stringify/sync";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { toDecimal } from "@/lib/money/money";
import { listRefunds, type RefundFilters, type RefundRow } from "./list-refunds";

const ROWS_A_QUERY = 500;

const COLUMNS: Record<string, (row: RefundRow) => string | null | undefined> = {
  Refund: ({ refund }) => refund.id,
  "Approved at": ({ refund }) => refund.createdAt.toISOString(),
  Order: ({ order }) => order.number,
  Customer: ({ order }) => order.email,
  Amount: ({ refund }) => toDecimal(refund),
  Currency: ({ refund }) => refund.currency,
  Status: ({ refund }) => refund.status,
  Reason: ({ refund }) => refund.cancelReason ?? refund.providerReason,
  Provider: ({ account }) => (account ? `stripe_${account.live ? "live" : "test"}` : "ledger"),
  Account: ({ account }) => account?.stripeId,
  Payment: ({ order }) => order.paymentReference,
  "Provider reference": ({ refund }) => refund.providerReference,
  "Approved by": ({ approver }) => approver,
  Ticket: ({ ticketId }) => ticketId,
};

// A spreadsheet that splits on semicolons ignores these quotes, so a formula could also start in the middle of a cell.
const defuse = (cell: string): string => cell.replace(/([;\t\r\n][\s"]*)(?=[=+\-@])/g, "$1'");

function toCsv(records: unknown[][], bom = false): string {
  return stringify(records, {
    bom,
    escape_formulas: true,
    quoted: true,
    record_delimiter: "windows",
    cast: { string: defuse },
  });
}

/** Each query has a transaction of its own, so a slow download holds no connection. */
async function* chunks(person: Person, filters: RefundFilters): AsyncGenerator<string> {
  yield toCsv([Object.keys(COLUMNS)], true);
  let cursor: string | undefined;
  do {
    const page = await listRefunds(person, filters, { limit: ROWS_A_QUERY, cursor });
    yield toCsv(page.rows.map((row) => Object.values(COLUMNS).map((cell) => cell(row))));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

export async function exportRefunds(person: Person, filters: RefundFilters): Promise<AsyncIterable<string>> {
  await inWorkspace(person, (tx) => record(tx, person, { tool: "export_refunds", args: filters, decision: "allowed" }));
  return chunks(person, filters);
}
