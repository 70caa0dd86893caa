import "server-only";
import { inArray } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { BRIEFING_SECTIONS, digests, orders, proposals, type Reading, type Ticket, tickets } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { formatMoney } from "@/lib/money/money";
import { after, DAY, HOUR, isoDate } from "@/lib/runtime/time";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import {
  briefingJoins,
  type ChosenSection,
  chooseBriefing,
  DEADLINE_NOTICE,
  type SectionName,
} from "./choose-briefing";

/** One ticket's entry. All of it comes from that ticket, so no other ticket's text can have touched it. */
export type Entry = {
  ticket: Ticket;
  /** Null while the newest mail is unread, or if reading it failed. */
  reading: Reading | null;
  /** Why it needs attention, in our own words. */
  reasons: string[];
};

export type Section = { title: string; total: number; entries: (Entry & { number: number })[] };

const TITLES: Record<SectionName, string> = {
  urgent: "Urgent",
  expiring: "About to expire",
  approvals: "Waiting for approval",
  open: "Open tickets",
};

export async function loadEntries(tx: Tx, ids: string[], refundWindowDays: number): Promise<Map<string, Entry>> {
  if (ids.length === 0) return new Map();
  const joins = briefingJoins();
  const rows = await tx
    .select({
      ticket: tickets,
      reading: digests.reading,
      payload: proposals.payload,
      expiresAt: proposals.expiresAt,
      placedAt: orders.placedAt,
    })
    .from(tickets)
    .leftJoin(digests, joins.digest)
    .leftJoin(proposals, joins.waiting)
    .leftJoin(orders, joins.unproposed)
    .where(inArray(tickets.id, ids));
  return new Map(
    rows.map(({ ticket, reading, payload, expiresAt, placedAt }) => {
      const reasons: string[] = [];
      if (payload?.action === "refund" && expiresAt) {
        const hours = Math.ceil((expiresAt.getTime() - Date.now()) / HOUR);
        reasons.push(`${formatMoney(payload)} to approve within ${hours} h`);
      }
      const windowEnds = placedAt && after(refundWindowDays * DAY, placedAt);
      if (windowEnds && windowEnds > new Date() && windowEnds < after(DEADLINE_NOTICE)) {
        reasons.push(`Refund window ends ${isoDate(windowEnds)}`);
      }
      if (reading?.deadline) reasons.push(`Deadline ${reading.deadline}`);
      return [ticket.id, { ticket, reading, reasons }];
    }),
  );
}

/** Entries are numbered through, so that a follow-up can point at one. */
export function toSections(chosen: ChosenSection[], entries: Map<string, Entry>): Section[] {
  let listed = 0;
  return chosen.map(({ name, total, ticketIds }) => ({
    title: name === "open" && listed > 0 ? "Other open tickets" : TITLES[name],
    total,
    entries: ticketIds.flatMap((id) => {
      const entry = entries.get(id);
      listed += 1;
      return entry ? { ...entry, number: listed } : [];
    }),
  }));
}

/** The whole briefing. It calls no model. */
export function loadBriefing(caller: Caller): Promise<Section[]> {
  return inWorkspace(caller, async (tx) => {
    const chosen = await chooseBriefing(tx, BRIEFING_SECTIONS, null, caller);
    const ids = chosen.flatMap(({ ticketIds }) => ticketIds);
    return toSections(chosen, await loadEntries(tx, ids, (await loadWorkspace(tx)).rules.refundWindowDays));
  });
}
