import "server-only";
import { and, asc, desc, eq, gt, inArray, isNotNull, isNull, lt, notInArray, or, type SQL, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import type { Tx } from "@/db/client";
import { BRIEFING_SECTIONS, digests, orders, proposals, type Reading, tickets } from "@/db/schema";
import type { Intent } from "@/db/vocabulary";
import type { Caller } from "@/lib/auth/actor";
import { after, DAY, isoDate } from "@/lib/runtime/time";
import { canBeAssigned, loadTeam } from "@/lib/tickets/team";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";

export type SectionName = (typeof BRIEFING_SECTIONS)[number];
export type ChosenSection = { name: SectionName; total: number; ticketIds: string[] };

const ROWS: Record<SectionName, number> = { urgent: 10, expiring: 10, approvals: 10, open: 25 };
const PROPOSAL_NOTICE = DAY;
export const DEADLINE_NOTICE = 3 * DAY;

const field = (name: keyof Reading): SQL => sql`${digests.reading} ->> ${name}::text`;
const isPendingRefund = sql`${proposals.action} = 'refund' and ${proposals.status} = 'pending'`;

/** How a ticket joins its current digest, its waiting refund, and the order of a refund that nobody has proposed. */
export function briefingJoins(): Record<"digest" | "waiting" | "unproposed", SQL | undefined> {
  return {
    digest: and(eq(digests.ticketId, tickets.id), eq(digests.revision, tickets.revision)),
    waiting: and(eq(proposals.ticketId, tickets.id), isPendingRefund, gt(proposals.expiresAt, new Date())),
    unproposed: and(
      sql`${orders.id} = (${digests.reading} #>> '{refund,orderId}')::uuid`,
      eq(field("intent"), "refund_request"),
      sql`not exists (select from ${proposals} any_state where any_state.ticket_id = ${tickets.id} and any_state.action = 'refund')`,
    ),
  };
}

/** Everything but what a colleague has taken. A viewer can be given no ticket, and is briefed on all of them. */
async function fallsTo(tx: Tx, reader: Caller): Promise<SQL | undefined> {
  if (!canBeAssigned(reader)) return undefined;
  const colleagues = (await loadTeam(tx)).filter((member) => canBeAssigned(member) && member.id !== reader.memberId);
  const ids = colleagues.map(({ id }) => id);
  return or(isNull(tickets.assigneeId), notInArray(tickets.assigneeId, ids));
}

type SectionRules = Record<SectionName, { where: SQL | undefined; order: SQL[] }>;

/** A waiting refund is everybody's business, whoever has its ticket: it may need a second person. */
function sectionRules(refundWindowDays: number, own: SQL | undefined): SectionRules {
  const open = and(eq(tickets.status, "open"), own);
  const windowStart = after(-refundWindowDays * DAY);
  const dueSoon = or(
    lt(field("deadline"), isoDate(after(DEADLINE_NOTICE))),
    and(gt(orders.placedAt, windowStart), lt(orders.placedAt, after(DEADLINE_NOTICE, windowStart))),
  );
  return {
    urgent: {
      where: and(open, inArray(tickets.priority, ["urgent", "high"])),
      order: [desc(sql`(${tickets.priority} = 'urgent')`)],
    },
    expiring: {
      where: or(lt(proposals.expiresAt, after(PROPOSAL_NOTICE)), and(open, dueSoon)),
      order: [asc(proposals.expiresAt), asc(orders.placedAt), asc(field("deadline"))],
    },
    approvals: { where: isNotNull(proposals.id), order: [asc(proposals.expiresAt)] },
    open: { where: open, order: [] },
  };
}

/** Code fills each section, from enums and dates, longest wait first. No model sees two tickets together. */
export async function chooseBriefing(
  tx: Tx,
  names: readonly SectionName[],
  intent: Intent | null,
  reader: Caller,
): Promise<ChosenSection[]> {
  const rules = sectionRules((await loadWorkspace(tx)).rules.refundWindowDays, await fallsTo(tx, reader));
  const joins = briefingJoins();
  // Most of a desk's tickets are answered, and of those only the ones with a waiting refund matter here.
  const live = union(
    tx.select({ id: tickets.id }).from(tickets).where(eq(tickets.status, "open")),
    tx.select({ id: proposals.ticketId }).from(proposals).where(isPendingRefund),
  );
  const sections: ChosenSection[] = [];
  for (const name of BRIEFING_SECTIONS.filter((section) => names.includes(section))) {
    const { where, order } = rules[name];
    const notAbove = name === "open" ? sections.map((above) => sql`(${rules[above.name].where}) is not true`) : [];
    const rows = await tx
      .select({ id: tickets.id, total: sql`count(*) over ()`.mapWith(Number) })
      .from(tickets)
      .leftJoin(digests, joins.digest)
      .leftJoin(proposals, joins.waiting)
      .leftJoin(orders, joins.unproposed)
      .where(and(inArray(tickets.id, live), where, intent ? eq(tickets.category, intent) : undefined, ...notAbove))
      .orderBy(...order, tickets.lastMessageAt, tickets.id)
      .limit(ROWS[name]);
    sections.push({ name, total: rows[0]?.total ?? 0, ticketIds: rows.map(({ id }) => id) });
  }
  return sections;
}
