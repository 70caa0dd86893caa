import { addressParser } from "postal-mime";
import { MAX_MESSAGE_ID_CHARS, MAX_NAME_CHARS, MAX_REFERENCES } from "@/lib/mail/limits";
import { emailAddress } from "@/lib/runtime/email";
import { singleLine } from "./invisible";
import type { Head } from "./read-head";

/**
 * Programs disagree on which of two From headers counts, so a mail with two has no sender. Of a list of authors the
 * first counts, but is not the sole one, and a receiver's verdict may be about another.
 */
export function readSender(head: Head, header = "from"): { email: string | null; name: string; isSole: boolean } {
  const headers = head.all(header);
  const mailboxes = addressParser(headers[0] ?? "", { flatten: true });
  // An unquoted "Doe, Jane <jane@…>" parses as a bare name and a mailbox, and is still one sender.
  const addresses = mailboxes.flatMap(({ address }) => address || []);
  const bracketed = headers[0]?.replace(/"(?:[^"\\]|\\.)*"?/g, "").match(/<[^<>@]*@[^<>]*>/g) ?? [];
  const isClear = headers.length === 1 && new Set(bracketed).size <= addresses.length && !head.cut;
  const names = mailboxes.slice(0, mailboxes.findIndex(({ address }) => address) + 1 || undefined);
  return {
    email: isClear ? (emailAddress.safeParse(addresses[0]).data ?? null) : null,
    name: singleLine(names.flatMap(({ name }) => name || []).join(", "), MAX_NAME_CHARS),
    isSole: addresses.length === 1,
  };
}

/** The ids in a header, each in angle brackets. Some mailers leave the brackets off a lone id. */
export function messageIds(value: string): string[] {
  const ids = value.replace(/\s+/g, "").match(/<[^<>]+>/g) ?? (/^[^<>]+$/.test(value) ? [`<${value}>`] : []);
  return ids.filter((id) => id.length <= MAX_MESSAGE_ID_CHARS && /^[!-~]+$/.test(id));
}

/** Nearest first, so the limit drops the oldest part of a long thread. */
export function readReferences(head: Head, returnedId: string): string[] {
  const ids = [
    ...messageIds(returnedId),
    ...head.all("in-reply-to").flatMap(messageIds),
    ...head.all("references").flatMap(messageIds).reverse(),
  ];
  return [...new Set(ids)].slice(0, MAX_REFERENCES);
}
