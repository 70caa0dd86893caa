import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { type OutboxMail, smtpServers } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { wake } from "@/lib/jobs/queue";
import { rowId } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { lockMail } from "./lock-mail";
import { moveMail, UNDELIVERED } from "./move-mail";
import { isStillRecipient } from "./prepare-mail";
import { loadSmtpServer } from "./smtp-server";

/** `seen` is the `sendMark` that the page had, so that a stale page or a second click cannot send a mail twice. */
export const releaseInput = z.object({ mailId: rowId, seen: z.string().max(40) });
export const holdInput = z.object({ mailId: rowId });

const changed = (): Refusal =>
  new Refusal("conflict", "This mail's state has changed. Look at it again.", { reason: "state_changed" });

/** The state alone would not do: a mail that is sent again can bounce again. */
export function sendMark({ state, sentAt }: Pick<OutboxMail, "state" | "sentAt">): string {
  return sentAt ? `${state}:${sentAt.getTime()}` : state;
}

export function canRelease({ state, problem }: Pick<OutboxMail, "state" | "problem">): boolean {
  if (state === "queued") return problem !== null;
  return problem !== "bad_address" && (state === "held" || UNDELIVERED.includes(state));
}

/** A person sends one held mail, or tries an undelivered one again. It keeps its recipient, text and Message-ID. */
export async function releaseMail(person: Person, { mailId, seen }: z.infer<typeof releaseInput>): Promise<void> {
  await inWorkspace(person, async (tx) => {
    const locked = await lockMail(tx, mailId);
    if (sendMark(locked.mail) !== seen || !canRelease(locked.mail)) throw changed();
    if (!(await loadSmtpServer(tx))) {
      throw new Refusal("conflict", "No mail server is connected.", { reason: "no_server" });
    }
    if (!(await isStillRecipient(tx, locked))) {
      const message = "The ticket's customer has changed, or this address is no longer a contact.";
      throw new Refusal("conflict", message, { reason: "wrong_recipient" });
    }
    await tx.update(smtpServers).set({ restUntil: null });
    await moveMail(tx, person, locked, { state: "queued", attempts: 0, dueAt: new Date() });
  });
  wake("send-mail");
}

/** Stops a mail that has not left yet. */
export function holdMail(person: Person, { mailId }: z.infer<typeof holdInput>): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const locked = await lockMail(tx, mailId);
    if (locked.mail.state !== "queued") throw changed();
    await moveMail(tx, person, locked, { state: "held" });
  });
}
