import PostalMime from "postal-mime";
import { MAX_INLINE_BYTES } from "@/lib/mail/limits";
import { Refusal } from "@/lib/runtime/refusal";

export type Head = {
  /** Every value of a header, in order, by its lower-case name. */
  all(name: string): string[];
  /** The first value, or "". */
  first(name: string): string;
  /** The headers ran past the limit, so some were not read. */
  cut: boolean;
  /** The mail without whatever a text editor or an mbox file put before it. */
  source: Uint8Array;
};

const PREAMBLE = /^(?:\xEF\xBB\xBF)?\s*(?:>?From (?![ \t]*:).*\r?\n)?/;
const MAIL_HEADERS = [
  "from",
  "to",
  "subject",
  "date",
  "message-id",
  "received",
  "return-path",
  "mime-version",
  "content-type",
];

const OTHER_FILES: [signature: RegExp, cause: string][] = [
  [/^$/, "It is empty."],
  [/^%PDF-/, "It is a PDF."],
  [/^\xD0\xCF.\xE0/, "It is an Outlook .msg or another Office file."],
  [/^PK[^ -~]{2}/, "It is a zip archive or an Office file."],
  [/^(?:\x89PNG|\xFF\xD8\xFF|GIF8)/, "It is an image."],
  [/^(?:\xFF\xFE|\xFE\xFF)/, "It was saved as UTF-16 text."],
  [/^[^\n:,;\t]{1,80}([,;\t])[^\n]*\1[^\n]*\n[^\n]*\1/, "It has no mail headers, and looks like a CSV table."],
];

/** Reads the headers apart from the body, so that a mail whose body defeats the parser keeps its sender and subject. */
export async function readHead(bytes: Uint8Array): Promise<Head> {
  const lines = withLineFeeds(bytes);
  const source = lines.subarray(PREAMBLE.exec(opening(lines))?.[0].length);
  const start = opening(source);
  const end = start.search(/\n\r?\n/);
  const { headers } = await PostalMime.parse(source.subarray(0, end < 0 ? start.length : end + 1), {
    maxHeadersSize: Number.MAX_SAFE_INTEGER,
  });
  const all = (name: string): string[] => headers.filter(({ key }) => key.trim() === name).map(({ value }) => value);

  if (!MAIL_HEADERS.some((name) => all(name).length > 0)) {
    const known = OTHER_FILES.find(([signature]) => signature.test(start.slice(0, 2048)));
    const cause = known?.[1] ?? "It does not start with mail headers such as From or Subject.";
    throw new Refusal("invalid_input", `This is not a mail. ${cause} Send the message's original source (.eml).`);
  }
  return { all, first: (name) => all(name)[0] ?? "", cut: end < 0 && source.length > start.length, source };
}

/** To the parser, a file whose lines end in a bare CR is one long header. */
function withLineFeeds(bytes: Uint8Array): Uint8Array {
  return bytes.includes(0x0a) ? bytes : bytes.map((byte) => (byte === 0x0d ? 0x0a : byte));
}

/** One character a byte, so that positions in it are positions in the bytes. */
function opening(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, MAX_INLINE_BYTES)).toString("latin1");
}
