import "server-only";
import type { ImapFlow } from "imapflow";
import type { Listed } from "./take-mail";

const GROUP = 50;
const SMALL_BYTES = 128 * 1024;

async function fetchSmall(imap: ImapFlow, group: Listed[]): Promise<Map<number, Buffer>> {
  const uids = group.filter(({ size }) => size < SMALL_BYTES).map(({ uid }) => uid);
  const sources = new Map<number, Buffer>();
  if (uids.length < 2) return sources;
  try {
    for await (const { uid, source } of imap.fetch(uids, { source: { maxLength: SMALL_BYTES } }, { uid: true })) {
      if (source && source.length < SMALL_BYTES && uids.includes(uid)) sources.set(uid, source);
    }
  } catch {
    // What is missing is fetched by itself, which tells the mail at fault from its neighbours.
  }
  return sources;
}

/** The same mails in the same order, the small ones with their source. It saves a round trip for each. */
export async function* fetchAhead(imap: ImapFlow, mails: Listed[]): AsyncGenerator<Listed> {
  for (let start = 0; start < mails.length; start += GROUP) {
    const group = mails.slice(start, start + GROUP);
    const sources = await fetchSmall(imap, group);
    for (const mail of group) yield { ...mail, source: sources.get(mail.uid) };
  }
}
