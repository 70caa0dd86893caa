import { stemmer } from "stemmer";
import type { Contact } from "@/db/schema";
import { emailAddress } from "@/lib/runtime/email";

const ADDRESS = /[^\s<>()"',;:@]{1,64}@[^\s<>()"',;:]{0,254}[^\s<>()"',;:.!?]/g;
const FILLER = new Set(["the", "our", "team", "and", "of", "to", "at", "in", "for"]);
/** What follows is the message to pass on, and may mention anybody. */
const AFTER_RECIPIENT = /[:"“]|\b(?:saying|asking|because|and (?:ask|tell|say|let|mention))\b/i;

function stemsOf(text: string): Set<string> {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map(stemmer));
}

function byName(words: string, contacts: Contact[]): Contact[] {
  const said = stemsOf(words);
  const scored = contacts.map((contact) => {
    const name = [...stemsOf(contact.name)];
    const shared = name.filter((stem) => said.has(stem)).length;
    const mailbox = [...stemsOf(contact.email.split("@")[0] ?? "")];
    const byMailbox = mailbox.length > 0 && mailbox.every((stem) => said.has(stem));
    // A whole name beats part of a longer one.
    return { contact, score: shared > 0 ? shared + Number(shared === name.length) : Number(byMailbox) };
  });
  const best = Math.max(1, ...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best).map(({ contact }) => contact);
}

/** The contact that a person's own words name. No model has a say in where mail goes. */
export function nameContact(request: string, contacts: Contact[]): Contact | "not_a_contact" | "unclear" {
  const [recipient = ""] = request.split(AFTER_RECIPIENT);
  for (const words of [recipient, request]) {
    const typed = [...new Set(words.match(ADDRESS)?.map((address) => emailAddress.safeParse(address).data))];
    const named = typed.length > 0 ? contacts.filter(({ email }) => typed.includes(email)) : byName(words, contacts);
    if (named.length < typed.length) return "not_a_contact";
    if (named[0]) return named.length === 1 ? named[0] : "unclear";
  }
  return "unclear";
}
