import "server-only";
import { eq, inArray } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type DeliveryState, outbox } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Actor } from "@/lib/auth/actor";
import type { ParsedMail } from "@/lib/mail/parsed-mail";
import { lockMail } from "./lock-mail";
import { moveMail } from "./move-mail";

const MAY_HAVE_LEFT: DeliveryState[] = ["sending", "sent", "unknown"];

/** A report also names the earlier mail of its thread, so only the nearest of ours counts. */
async function findReported(tx: Tx, references: string[]): Promise<string | undefined> {
  const ours = await tx
    .select({ id: outbox.id, mailId: outbox.mailId })
    .from(outbox)
    .where(inArray(outbox.mailId, references));
  return references.flatMap((reference) => ours.filter(({ mailId }) => mailId === reference))[0]?.id;
}

/**
 * Marks the mail that a bounce or a complaint is about, and returns its ticket, locked. Nobody signs a bounce: its only
 * proof is our random Message-ID. So it can mark and reopen, and never sends anything or changes an address.
 */
export async function noteReport(tx: Tx, actor: Actor, report: ParsedMail): Promise<string | undefined> {
  if (report.kind !== "bounce" && report.kind !== "complaint") return undefined;
  const id = await findReported(tx, report.references);
  if (!id) return undefined;
  const locked = await lockMail(tx, id);
  const { mail, ticket } = locked;

  if (report.kind === "complaint") {
    await tx.update(outbox).set({ complainedAt: new Date() }).where(eq(outbox.id, id));
    const target = `ticket:${ticket.id}`;
    await record(tx, actor, { tool: "deliver_mail", target, args: id, decision: "failed", reason: "complaint" });
  } else if (!report.delayed && MAY_HAVE_LEFT.includes(mail.state)) {
    await moveMail(tx, actor, locked, { state: "bounced" });
  }
  return ticket.id;
}
