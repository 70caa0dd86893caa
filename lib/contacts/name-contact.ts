import { stemmer } from "stemmer";
import type { Contact } from "@/db/schema";
import { emailAddress } from "@/lib/runtime/email";

const ADDRESS = /[^\s<>()"',;:@]{1,64}@[^\s<>()"',;:]{0,254}[^\s<>()"',;:.!?]/g;
const FILLER = new Set("the our team department people folks please too now instead of at in to".split(" "));
const BEFORE_RECIPIENT = /^(?:also )?(?:ask|tell|let|e-?mail|notify|cc|loop in) (?!this\b|it\b)|\b(?:to|with) /i;
/** What follows may mention anybody. */
const AFTER_RECIPIENT =
  /[:,;"“]|\. |\s(?:saying|asking|telling|because|about|regarding|not|to|if|whether|know|that|so|for|with|and (?:ask|tell|say|let|mention))\b/i;

function stemsOf(text: string): string[] {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLER.has(word)).map(stemmer);
}

const within = (some: string[], all: string[]): boolean => some.length > 0 && some.every((stem) => all.includes(stem));

/** Every word for the recipient must be the contact's, so "Tom Shah" is not Priya Shah. A whole name beats a part. */
function byName(words: string, contacts: Contact[], isRecipient: boolean): Contact[] {
  const said = stemsOf(words);
  const inFull = contacts.filter(({ name }) => within(stemsOf(name), said));
  const fitting = contacts.filter(({ name, email }) => within(said, stemsOf(`${name} ${email.split("@")[0]}`)));
  const exact = fitting.filter((contact) => inFull.includes(contact));
  return exact.length > 0 ? exact : fitting.length > 0 || isRecipient ? fitting : inFull;
}

/** The contact that a person's own words name. No model has a say in where mail goes. */
export function nameContact(request: string, contacts: Contact[]): Contact | "not_a_contact" | "unclear" {
  const lead = BEFORE_RECIPIENT.exec(request);
  const [words = ""] = lead ? request.slice(lead.index + lead[0].length).split(AFTER_RECIPIENT) : [request];
  const typed = [...new Set(words.match(ADDRESS)?.map((address) => emailAddress.safeParse(address).data))];
  const named =
    typed.length > 0 ? contacts.filter(({ email }) => typed.includes(email)) : byName(words, contacts, lead !== null);
  if (named.length < typed.length) return "not_a_contact";
  return named.length === 1 && named[0] ? named[0] : "unclear";
}
