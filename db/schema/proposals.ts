import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { instant, json, untrustedField, untrustedText } from "../columns";
import { PAYMENT_STATES } from "../vocabulary";
import { members } from "./auth";
import { source } from "./knowledge";
import { orderLine } from "./orders";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow } from "./workspaces";

export const refundLines = z.array(z.object({ key: z.string(), quantity: z.int(), amount: z.int() }));

/** The order as the proposal saw it, so that the card can say what has changed since. */
const orderState = z.object({
  version: z.int(),
  paymentState: z.enum(PAYMENT_STATES),
  total: z.int(),
  left: z.int(),
  lines: z.array(orderLine),
});

const refundPayload = z.object({
  action: z.literal("refund"),
  orderId: z.uuid(),
  orderNumber: z.string(),
  order: orderState,
  amount: z.int().positive(),
  currency: z.string(),
  lines: refundLines,
  shipping: z.int(),
  goodwill: z.int(),
  /** Already taken off `lines` and `shipping`, because earlier refunds had left less than they cost. */
  deducted: z.int().default(0),
  /** The payment that it goes back to. Proposals from version 0.1 do not name it. */
  payment: z.string().nullable().optional(),
  /** The Stripe account that will pay, or null for the ledger. */
  account: z.object({ id: z.uuid(), stripeId: z.string(), live: z.boolean() }).nullable().default(null),
});

const letter = z.object({ to: z.string(), subject: untrustedField, body: untrustedField });

const replyPayload = letter.extend({
  action: z.literal("reply"),
  /** The model that wrote it, unless a person has edited it since. */
  draftedBy: z.string().optional(),
  /** The articles that the drafter was given. */
  sources: z.array(source).optional(),
  /** The paragraph that code added, so that a redraft can replace it. */
  refundStatus: untrustedField.optional(),
  /** Another reply went out while this one was being written. */
  crossed: z.boolean().optional(),
});

const forwardPayload = letter.extend({
  action: z.literal("forward"),
  contactId: z.uuid(),
  /** The part of the body that a person can edit. */
  note: untrustedField,
});

export type OrderState = z.infer<typeof orderState>;
export type RefundPayload = z.infer<typeof refundPayload>;
export type ReplyPayload = z.infer<typeof replyPayload>;
export type ForwardPayload = z.infer<typeof forwardPayload>;
export type Letter = z.infer<typeof letter>;
export type Payload = RefundPayload | ReplyPayload | ForwardPayload;

/** The tenant role may update only the decision's columns, and a trigger lets it do that once. */
export const proposals = pgTable(
  "proposals",
  {
    ...tenantRow(),
    ticketId: uuid().notNull(),
    ticketRevision: integer().notNull(),
    action: text({ enum: ["refund", "reply", "forward"] }).notNull(),
    payload: json(z.discriminatedUnion("action", [refundPayload, replyPayload, forwardPayload])).notNull(),
    requestedBy: uuid().notNull(),
    /** Policy asked for a second person. A later promotion of the requester does not undo that. */
    escalated: boolean().notNull(),
    expiresAt: instant().notNull(),
    fingerprint: text().notNull(),

    status: text({ enum: ["pending", "approved", "declined", "voided"] })
      .notNull()
      .default("pending"),
    decidedBy: uuid(),
    decidedAt: instant(),
    signature: text(),
    declineReason: untrustedText(),
  },
  (t) => [
    tenantKey(t),
    tenantReference("proposals_ticket", [t.workspaceId, t.ticketId], tickets),
    tenantReference("proposals_requester", [t.workspaceId, t.requestedBy], members),
    tenantReference("proposals_decider", [t.workspaceId, t.decidedBy], members),
    uniqueIndex("proposals_one_pending").on(t.workspaceId, t.ticketId, t.action).where(sql`status = 'pending'`),
    index("proposals_by_ticket").on(t.workspaceId, t.ticketId, t.id),
    index("proposals_by_status").on(t.workspaceId, t.action, t.status, t.id),
  ],
);

export type Proposal<P extends Payload = Payload> = Omit<typeof proposals.$inferSelect, "payload"> & { payload: P };
