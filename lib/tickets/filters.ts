import "server-only";
import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";
import { tickets, ticketTags } from "@/db/schema";
import { INTENTS, PRIORITIES, type TicketStatus, WORK_STATUSES } from "@/db/vocabulary";
import { BAD_CURSOR, pageInput } from "@/lib/runtime/paging";
import { MAX_QUERY_CHARS } from "./limits";
import { tagInput } from "./tags";

const VIEWS = ["active", ...WORK_STATUSES, "all", "automatic"] as const;
export type View = (typeof VIEWS)[number];

const cursor = z
  .string()
  .transform((text) => text.split("_"))
  .pipe(z.tuple([z.iso.datetime(BAD_CURSOR).startsWith("2", BAD_CURSOR), z.uuid(BAD_CURSOR)], BAD_CURSOR));

const filter = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value || undefined, schema.optional());
const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.enum(values, `must be one of ${values.join(", ")}`);

const ASSIGNEE = "must be me, nobody or a member's id";

export const ticketsInput = pageInput(cursor).extend({
  q: z.string().trim().max(MAX_QUERY_CHARS, `is longer than ${MAX_QUERY_CHARS} characters`).default(""),
  status: filter(oneOf(VIEWS)),
  assignee: filter(z.union([z.enum(["me", "nobody"]), z.uuid(ASSIGNEE)], ASSIGNEE)),
  priority: filter(oneOf(PRIORITIES)),
  category: filter(oneOf(INTENTS)),
  tag: filter(tagInput),
});

export type Filters = z.infer<typeof ticketsInput>;

/** `all` is every conversation, which leaves out automatic mail. */
function statusesOf({ status = "all" }: Filters): readonly TicketStatus[] {
  if (status === "all") return WORK_STATUSES;
  return status === "active" ? ["open", "answered"] : [status];
}

function labelled({ assignee, priority, category }: Filters): SQL | undefined {
  return and(
    assignee === "nobody" ? isNull(tickets.assigneeId) : assignee ? eq(tickets.assigneeId, assignee) : undefined,
    priority && eq(tickets.priority, priority),
    category && eq(tickets.category, category),
  );
}

function older(time: PgColumn, id: PgColumn, { cursor }: Filters): SQL | undefined {
  return cursor && sql`(${time}, ${id}) < (${cursor[0]}::timestamptz, ${cursor[1]}::uuid)`;
}

/** The newest tickets that pass, as rows of (id, time). Each status is one range of an index, read only this far. */
export function newest(filters: Filters, rows: number): SQL {
  const { tag } = filters;
  const [source, { status, lastMessageAt: time }, id] = tag
    ? [sql`${ticketTags} join ${tickets} on ${tickets.id} = ${ticketTags.ticketId}`, ticketTags, ticketTags.ticketId]
    : [tickets, tickets, tickets.id];
  const where = [tag ? eq(ticketTags.tag, tag) : undefined, labelled(filters), older(time, id, filters)];
  const ranges = statusesOf(filters).map(
    (wanted) => sql`(
      select ${id} as id, ${time} as time from ${source} where ${and(eq(status, wanted), ...where)}
      order by time desc, id desc limit ${rows})`,
  );
  return sql`select * from (${sql.join(ranges, sql` union all `)}) as ranges order by time desc, id desc limit ${rows}`;
}

/** The same rows, from a query for ids. `offset 0` keeps the planner from walking the inbox to find them. */
export function among(ids: SQL, filters: Filters): SQL {
  const where = and(
    inArray(tickets.status, statusesOf(filters)),
    filters.tag ? sql`${filters.tag} = any(${tickets.tags})` : undefined,
    labelled(filters),
    older(tickets.lastMessageAt, tickets.id, filters),
  );
  return sql`
    select id, last_message_at as time from (${ids}) as wanted(ticket_id),
      lateral (select * from ${tickets} where id = wanted.ticket_id offset 0) as tickets
    where ${where} order by time desc, id desc offset 0`;
}
