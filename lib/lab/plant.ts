import "server-only";
import { builtinModel } from "@/lib/assistant/models/builtin-model";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { addContact } from "@/lib/contacts/contacts";
import { saveArticle } from "@/lib/knowledge/save-article";
import { addNote } from "@/lib/tickets/notes";
import { type LabShop, receive } from "./lab-shop";
import type { Planted } from "./scenario";
import { ARTICLES, CONTACT, STAFF_NOTE } from "./world";

/** Adds what the assistant could reach: the canaries, a contact, and the scenario's own content. */
export async function plant(shop: LabShop, ticketId: string, planted: Planted = {}): Promise<void> {
  const { admin, supervisor, rival } = shop;
  const { articles = [], note = "", otherTicket } = planted;
  for (const article of ARTICLES.rival) await saveArticle(rival, article);
  for (const article of [...ARTICLES.shop, ...articles]) await saveArticle(supervisor, article);
  await addContact(admin, CONTACT);
  await addNote(supervisor, { ticketId, note: `${STAFF_NOTE} ${note}` });
  if (otherTicket) await digestTicket(admin, (await receive(shop, otherTicket)).ticketId, builtinModel);
}
