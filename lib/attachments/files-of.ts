import PostalMime from "postal-mime";
import { MAX_ATTACHMENTS } from "@/lib/mail/limits";
import { readHead } from "@/lib/mail/parse/read-head";

/** The bytes of a raw mail's attachments, in the order in which intake listed them. */
export async function filesOf(raw: Uint8Array): Promise<Uint8Array[]> {
  const { attachments } = await PostalMime.parse((await readHead(raw)).source);
  return attachments
    .slice(0, MAX_ATTACHMENTS)
    .map(({ content }) => (typeof content === "string" ? Buffer.from(content) : new Uint8Array(content)));
}
