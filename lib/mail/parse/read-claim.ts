import { addressParser } from "postal-mime";
import type { RequesterClaim } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { MAX_NAME_CHARS, MAX_SUBJECT_CHARS, MAX_TYPED_CHARS } from "@/lib/mail/limits";
import { type Forwarded, findForwards } from "@/lib/mail/quotes/find-forwards";
import { FORWARD_SUBJECT } from "@/lib/mail/quotes/header-block";
import { emailAddress, foldAddress } from "@/lib/runtime/email";
import { readSender } from "./header-fields";
import { singleLine } from "./invisible";
import type { Head } from "./read-head";

type Mail = { head: Head; sender: string | null; subject: string; text: string; enclosed: Forwarded | undefined };
type Person = { email: string; name: string };

const MACHINE = /^(?:no-?reply|do-?not-?reply|mailer-daemon|postmaster)\b/;

const domainOf = (address: string | null): string | undefined => address?.split("@")[1];

/** "Ada <ada@…>", "Ada [mailto:ada@…]" and the like. A name can hold an address too, so the last one counts. */
function personIn(line: string): Person | undefined {
  const words = line.split(/[\s<>[\]()"',;]+|mailto:/);
  const email = emailAddress.safeParse(words.findLast((word) => word.includes("@"))).data;
  const name = line.split(/[<[(]/)[0]?.replace(/["*]/g, "") ?? "";
  return email ? { email, name: name.includes("@") ? "" : name } : undefined;
}

function toClaim(via: RequesterClaim["via"], { email, name }: Person, subject: string, text: string): RequesterClaim {
  const shownName = singleLine(name, MAX_NAME_CHARS);
  return {
    via,
    email,
    name: shownName ? untrusted(shownName) : null,
    subject: untrusted(singleLine(subject, MAX_SUBJECT_CHARS)),
    text: untrusted(text.slice(0, MAX_TYPED_CHARS)),
  };
}

/** Who the real requester may be: the writer of a forwarded mail, or a contact form's Reply-To. Anyone can fake both. */
export function readClaim({ head, sender, subject, text, enclosed }: Mail): RequesterClaim | null {
  const recipients = addressParser(head.first("to"), { flatten: true }).map(({ address = "" }) => foldAddress(address));
  const isOther = ({ email }: Person): boolean =>
    email !== sender && !recipients.includes(email) && !MACHINE.test(email);
  const isShops = (email: string | null): boolean => recipients.some((to) => domainOf(to) === domainOf(email));

  const forwards = [...(enclosed ? [enclosed] : []), ...findForwards(subject, text)];
  const writers = forwards.flatMap((forward) => {
    const person = personIn(forward.from);
    return person && isOther(person) ? { person, forward } : [];
  });
  // Staff pass mail among themselves, and customers forward the shop's own. Only a shop at a shared host is left over.
  const chosen = writers.find(({ person }) => !isShops(person.email)) ?? (isShops(sender) ? writers[0] : undefined);
  if (chosen) return toClaim("forward", chosen.person, chosen.forward.subject, chosen.forward.text());

  const { email, name } = readSender(head, "reply-to");
  const isForward = forwards.length > 0 || FORWARD_SUBJECT.test(subject);
  return email && isOther({ email, name }) && !isForward ? toClaim("reply_to", { email, name }, subject, text) : null;
}
