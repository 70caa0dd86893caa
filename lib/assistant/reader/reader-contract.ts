import { z } from "zod";
import type { Origin } from "@/db/schema/attachments";
import { INTENTS, LANGUAGES, POINT_KINDS, PRIORITIES, SENTIMENTS } from "@/db/vocabulary";

/** An attachment's text, labelled by how it was obtained. */
export type FilePart = { handle: string; name: string; origin: Origin | "not_read"; text: string; cutShort?: true };

/** All that the reader sees, sent as JSON. Handles stand in for ids and mean nothing outside this one run. */
export type ReaderInput = {
  subject: string;
  /** Oldest first. */
  messages: {
    from: "customer" | "support";
    /** YYYY-MM-DD */
    sent?: string;
    /** How many messages just before this one did not fit. */
    skippedBefore?: number;
    text: string;
    cutShort?: true;
    attachments?: FilePart[];
    /** How many of its attachments did not fit. */
    attachmentsSkipped?: number;
  }[];
  /** This customer's orders, newest first. Order handles are `A`, `B`; line handles are `A1`, `A2`. */
  orders: {
    handle: string;
    number: string;
    /** YYYY-MM-DD */
    placed: string;
    lines: { handle: string; title: string; quantity: number; price: string }[];
  }[];
};

export const MAX_QUOTE = 300;
export const MAX_POINTS = 12;
export const MAX_RECEIPTS = 4;

const handle = z.string().max(8);

/** The reader's whole vocabulary. It has no field for an amount to pay, a recipient, an id or an action. */
export const readerOutput = z.strictObject({
  intent: z.enum(INTENTS),
  summary: z.string().max(600),
  /** A point is a quote and no prose, which keeps the answer short and lets code check it. */
  points: z
    .array(
      z.strictObject({
        kind: z.enum(POINT_KINDS),
        quote: z.string().max(MAX_QUOTE),
        due: z.string().max(40).nullable(),
      }),
    )
    .max(MAX_POINTS),
  openQuestions: z.array(z.string().max(200)).max(3),
  priority: z.enum(PRIORITIES),
  sentiment: z.enum(SENTIMENTS),
  language: z.enum(LANGUAGES).nullable(),
  /** The customer's own figure, as written. Shown to staff, never paid. */
  claimedAmount: z.string().max(40).nullable(),
  /** Null unless this is a refund request and it is clear what is to be refunded. */
  refund: z
    .strictObject({
      order: handle,
      lines: z.array(z.strictObject({ line: handle, quantity: z.int().min(1).max(100_000) })).max(250),
      shipping: z.boolean(),
    })
    .nullable(),
});

const asWritten = z.string().max(40).nullable();

/** Each value is checked to be in the attachment, shown to staff, and never paid. */
const receiptClaim = z.strictObject({
  attachment: handle,
  orderNumber: asWritten,
  amount: asWritten,
  currency: asWritten,
});

/** The vocabulary for a thread with text in an attachment. */
export const readerOutputWithReceipts = readerOutput.extend({ receipts: z.array(receiptClaim).max(MAX_RECEIPTS) });

export type ReceiptClaim = z.infer<typeof receiptClaim>;

export type ReaderOutput = z.infer<typeof readerOutput> & { receipts?: ReceiptClaim[] };

export function hasFileText({ messages }: Pick<ReaderInput, "messages">): boolean {
  return messages.some(({ attachments }) => attachments?.some(({ text }) => text));
}
