import "server-only";
import type { FetchMessageObject, FetchQueryObject, ImapFlow } from "imapflow";

/** What the server will tell of these mails. It answers NO if one is damaged, which must not block the rest. */
export async function* fetchReadable(
  imap: ImapFlow,
  uids: number[],
  query: FetchQueryObject,
): AsyncGenerator<FetchMessageObject> {
  try {
    yield* imap.fetch(uids, query, { uid: true });
  } catch (error) {
    if (Object(error).responseStatus !== "NO") throw error;
  }
}
