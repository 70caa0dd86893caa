import "server-only";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { members, notes } from "@/db/schema";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { rowId, typedText } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";
import { lockTicket } from "./load-ticket";

export const MAX_NOTES = 200;

export const noteInput = z.object({ ticketId: rowId, note: typedText(10_000) });
export const noteIdInput = z.object({ noteId: rowId });

export type Note = { id: string; createdAt: Date; authorId: string; author: string; text: Untrusted };

/** For the ticket's page alone. No prompt, draft, forward or API reply holds a note. */
export function loadNotes(tx: Tx, ticketId: string): Promise<Note[]> {
  const { id, createdAt, authorId, text } = notes;
  return tx
    .select({ id, createdAt, authorId, author: members.name, text })
    .from(notes)
    .innerJoin(members, eq(members.id, authorId))
    .where(eq(notes.ticketId, ticketId))
    .orderBy(id);
}

export function addNote(person: Person, { note, ...input }: z.infer<typeof noteInput>): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const { id: ticketId } = await lockTicket(tx, input.ticketId);
    if ((await tx.$count(notes, eq(notes.ticketId, ticketId))) >= MAX_NOTES) {
      throw new Refusal("too_large", `A ticket holds up to ${MAX_NOTES} notes.`);
    }
    const values = { ticketId, authorId: person.memberId, text: untrusted(note) };
    const { id } = only(await tx.insert(notes).values(values).returning({ id: notes.id }));
    await record(tx, person, { tool: "add_note", target: `note:${id}`, args: note, decision: "allowed" });
  });
}

export function deleteNote(person: Person, { noteId }: z.infer<typeof noteIdInput>): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const own = and(eq(notes.id, noteId), eq(notes.authorId, person.memberId));
    found((await tx.delete(notes).where(own).returning({ id: notes.id }))[0], "note of yours");
    await record(tx, person, { tool: "delete_note", target: `note:${noteId}`, decision: "allowed" });
  });
}
