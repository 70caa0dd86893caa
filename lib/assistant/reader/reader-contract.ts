import { z } from "zod";
import { INTENTS } from "@/db/vocabulary";

/** All that the reader sees, sent as JSON. Handles stand in for ids and mean nothing outside this one run. */
export type ReaderInput = {
  subject: string;
  /** Oldest first. */
  messages: { from: "customer" | "support"; text: string }[];
  /** This customer's orders, newest first. Order handles are `A`, `B`; line handles are `A1`, `A2`. */
  orders: {
    handle: string;
    number: string;
    /** YYYY-MM-DD */
    placed: string;
    lines: { handle: string; title: string; quantity: number; price: string }[];
  }[];
};

const handle = z.string().max(8);

/** The reader's whole vocabulary. It has no field for an amount to pay, a recipient, an id or an action. */
export const readerOutput = z.strictObject({
  intent: z.enum(INTENTS),
  summary: z.string().max(600),
  quotes: z.array(z.string().max(300)).max(4),
  openQuestions: z.array(z.string().max(200)).max(3),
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

export type ReaderOutput = z.infer<typeof readerOutput>;
