import "server-only";
import type { Page } from "@/lib/runtime/paging";
import { sha256 } from "@/lib/runtime/secrets";
import type { TicketRow } from "@/lib/tickets/list-tickets";
import type { PageState } from "./page-state";

/** A hash of the rows themselves, so a change elsewhere in the inbox refreshes nothing, and intake keeps no counter. */
export function inboxPageState({ rows, nextCursor }: Page<TicketRow>): PageState {
  const shown = rows.map(({ subject, customerName, reading, ...facts }) => facts);
  return { version: sha256(JSON.stringify([shown, nextCursor])), targets: [] };
}
