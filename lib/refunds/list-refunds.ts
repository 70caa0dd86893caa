import "server-only";
import { and, desc, eq, gte, inArray, isNotNull, isNull, lt, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { members, orders, paymentAccounts, proposals, REFUND_STATUSES, type Refund, refunds } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { type IdPageInput, type Page, toPage } from "@/lib/runtime/paging";
import { after, DAY } from "@/lib/runtime/time";

/** A form sends an unused filter as an empty field. */
const filter = <Schema extends z.ZodType<string>>(schema: Schema) => schema.or(z.literal("")).default("");
const day = z.iso.date().regex(/^[12]/);

export const refundFilters = z.object({
  q: z
    .string()
    .overwrite((text) => text.replaceAll("\0", "").trim().slice(0, 320))
    .default(""),
  status: filter(z.enum(REFUND_STATUSES)),
  provider: filter(z.enum(["stripe", "ledger"])),
  from: filter(day),
  to: filter(day),
});

export type RefundFilters = z.infer<typeof refundFilters>;

export type RefundRow = {
  refund: Refund;
  ticketId: string;
  approver: string;
  order: { number: string; email: string | null; paymentReference: string | null };
  account: { stripeId: string; live: boolean } | null;
};

function matching({ q, status, provider, from, to }: RefundFilters): SQL | undefined {
  const named = or(
    inArray(orders.number, [q, `#${q}`]),
    eq(orders.email, q.toLowerCase()),
    eq(orders.paymentReference, q),
    eq(refunds.providerReference, q),
  );
  return and(
    q ? named : undefined,
    status ? eq(refunds.status, status) : undefined,
    provider ? (provider === "stripe" ? isNotNull : isNull)(refunds.accountId) : undefined,
    from ? gte(refunds.createdAt, new Date(from)) : undefined,
    to ? lt(refunds.createdAt, after(DAY, new Date(to))) : undefined,
  );
}

/** Newest first. */
export function listRefunds(
  person: Person,
  filters: RefundFilters,
  { limit, cursor }: IdPageInput,
): Promise<Page<RefundRow>> {
  return inWorkspace(person, async (tx) => {
    const rows = await tx
      .select({
        refund: refunds,
        ticketId: proposals.ticketId,
        approver: members.name,
        order: { number: orders.number, email: orders.email, paymentReference: orders.paymentReference },
        account: { stripeId: paymentAccounts.stripeId, live: paymentAccounts.live },
      })
      .from(refunds)
      .innerJoin(proposals, eq(proposals.id, refunds.proposalId))
      .innerJoin(members, eq(members.id, refunds.approvedBy))
      .innerJoin(orders, eq(orders.id, refunds.orderId))
      .leftJoin(paymentAccounts, eq(paymentAccounts.id, refunds.accountId))
      .where(and(matching(filters), cursor ? lt(refunds.id, cursor) : undefined))
      .orderBy(desc(refunds.id))
      .limit(limit + 1);
    return toPage(rows, limit, ({ refund }) => refund.id);
  });
}
