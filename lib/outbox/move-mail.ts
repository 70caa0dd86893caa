import "server-only";
import { eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type DeliveryState, type OutboxMail, outbox, tickets } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";
import { enqueue } from "@/lib/jobs/queue";
import type { LockedMail } from "./lock-mail";

/** The states in which the recipient may be without the mail, and nothing more happens unless a person acts. */
export const UNDELIVERED: DeliveryState[] = ["failed", "unknown", "bounced"];

export type Move = Pick<OutboxMail, "state"> &
  Partial<Pick<OutboxMail, "mailId" | "attempts" | "dueAt" | "problem" | "answer" | "sentAt">>;

/** Every change of a mail's state: it is logged, a due time gets its job, and a failure reopens the ticket. */
export async function moveMail(tx: Tx, actor: Actor, { mail, ticket }: LockedMail, move: Move): Promise<void> {
  const undelivered = UNDELIVERED.includes(move.state);
  await tx
    .update(outbox)
    .set({ dueAt: null, problem: null, answer: null, ...move })
    .where(eq(outbox.id, mail.id));
  if (move.dueAt) await enqueue(tx, actor, "send-mail", [mail.id], move.dueAt);
  if (undelivered) {
    await tx.update(tickets).set({ status: "open", lastMessageAt: new Date() }).where(eq(tickets.id, ticket.id));
  }
  const progress = move.state === "sent" ? "succeeded" : "allowed";
  await record(tx, actor, {
    tool: "deliver_mail",
    target: `ticket:${ticket.id}`,
    args: mail.id,
    decision: undelivered || move.problem ? "failed" : progress,
    reason: move.problem ? `${move.state}_${move.problem}` : move.state,
  });
}
