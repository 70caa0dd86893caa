import { untrusted } from "@/db/untrusted/untrusted";
import { runInChild } from "@/lib/mail/html/run-in-child";
import { MAX_HIDDEN_TEXT_CHARS, MAX_TEXT_CHARS } from "@/lib/mail/limits";
import type { MailBody } from "@/lib/mail/parsed-mail";
import { describeInvisible, removeInvisible } from "./invisible";
import { plainOnlyLines } from "./plain-only-lines";

type Parts = { text?: string; html?: string };
type Reading = { text: string; hidden: string[]; html: string | null; incomplete: boolean };

/** Mail programs show the HTML when there is some, so the plain alternative is then never the source of `text`. */
export async function readParts(body: Parts): Promise<Reading> {
  const plain = readPlain(body.text ?? "");
  return body.html?.trim() ? readWithHtml(body.html, plain) : plain;
}

export async function readBody(body: Parts): Promise<MailBody> {
  return toBody(await readParts(body));
}

export function toBody(reading: Reading): MailBody {
  const hidden = [...new Set(reading.hidden)].filter(Boolean).join("\n");
  return {
    text: untrusted(reading.text),
    hiddenText: hidden ? untrusted(hidden.slice(0, MAX_HIDDEN_TEXT_CHARS)) : null,
    html: reading.html === null ? null : untrusted(reading.html),
    incomplete: reading.incomplete || hidden.length > MAX_HIDDEN_TEXT_CHARS,
  };
}

function readPlain(source: string): Reading {
  const kept = source.slice(0, MAX_TEXT_CHARS);
  return {
    text: removeInvisible(kept).trim(),
    hidden: describeInvisible(kept),
    html: null,
    incomplete: kept.length < source.length,
  };
}

async function readWithHtml(html: string, plain: Reading): Promise<Reading> {
  const page = await runInChild("html", html);
  // The plain part may repeat what the unread HTML hides, so staff get it and the model does not.
  if (!page) return { text: "", hidden: [plain.text, ...plain.hidden], html: null, incomplete: true };
  if (page.blank) return plain;
  const plainOnly = page.incomplete ? [] : plainOnlyLines(plain.text, [page.text, ...page.hidden].join("\n"));
  return { ...page, hidden: [...page.hidden, ...plainOnly, ...plain.hidden] };
}
