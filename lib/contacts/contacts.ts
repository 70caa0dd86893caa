import "server-only";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { type Contact, contacts } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { emailAddress } from "@/lib/runtime/email";
import { rowId, typedText } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";

const MAX_CONTACTS = 200;

export const contactInput = z.object({ name: typedText(100), email: emailAddress });
export const contactIdInput = z.object({ contactId: rowId });

export function loadContacts(tx: Tx): Promise<Contact[]> {
  return tx.select().from(contacts).orderBy(contacts.name);
}

export async function loadContact(tx: Tx, id: string): Promise<Contact> {
  return found((await tx.select().from(contacts).where(eq(contacts.id, id)))[0], "contact");
}

export function addContact(admin: Person, input: z.infer<typeof contactInput>): Promise<Contact> {
  return inWorkspace(admin, async (tx) => {
    if ((await tx.$count(contacts)) >= MAX_CONTACTS) {
      throw new Refusal("too_large", `A workspace holds up to ${MAX_CONTACTS} contacts.`);
    }
    const [contact] = await tx.insert(contacts).values(input).onConflictDoNothing().returning();
    if (!contact) throw new Refusal("conflict", `${input.email} is a contact already.`);
    await record(tx, admin, { tool: "add_contact", target: `contact:${contact.id}`, args: input, decision: "allowed" });
    return contact;
  });
}

export function removeContact(admin: Person, { contactId }: z.infer<typeof contactIdInput>): Promise<void> {
  return inWorkspace(admin, async (tx) => {
    found((await tx.delete(contacts).where(eq(contacts.id, contactId)).returning())[0], "contact");
    await record(tx, admin, { tool: "remove_contact", target: `contact:${contactId}`, decision: "allowed" });
  });
}
