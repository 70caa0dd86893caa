import "server-only";
import path from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { runInChild } from "@/lib/mail/html/run-in-child";
import { Refusal } from "@/lib/runtime/refusal";
import { MAX_FILE_BYTES, MAX_TITLE_CHARS } from "./limits";

const TEXT_FILES = [".md", ".markdown", ".txt"];
const HTML_FILES = [".html", ".htm"];
export const ARTICLE_FILES = [...TEXT_FILES, ...HTML_FILES];

const FRONT_MATTER = /^---\n((?:(?:[\w-]+:|[ \t]|- ).*\n)+)---\n/;
const TITLE_FIELD = /^title:[ \t]*["']?(.+?)["']?$/im;
const TOP_HEADING = /^# +(.+)\n/;

/** A page is read as mail is, so what it hides from a person is left out. */
async function visibleText(html: string): Promise<string> {
  const page = await runInChild("html", html);
  if (!page || page.incomplete) throw new Refusal("invalid_input", "The page is too large or too complex to read.");
  return page.text;
}

/** The title is the one in the front matter, or the opening heading, or the file's name. */
export async function readArticleFile(filename: string, bytes: Uint8Array): Promise<{ title: string; body: string }> {
  const { name, ext } = path.parse(filename);
  if (!ARTICLE_FILES.includes(ext.toLowerCase())) {
    throw new Refusal("unsupported_media_type", "Save it as Markdown, plain text or HTML first.");
  }
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal("too_large", "It is larger than 1 MB.");
  const decoded = legacyHookDecode(bytes, "utf-8");
  if (/[\0\uFFFD]/.test(decoded)) throw new Refusal("invalid_input", "It is not UTF-8 text. Save it as UTF-8.");

  const source = HTML_FILES.includes(ext.toLowerCase()) ? await visibleText(decoded) : decoded;
  const text = source.replace(/\r\n?/g, "\n").trim();
  const fields = FRONT_MATTER.exec(text)?.[1] ?? "";
  const named = TITLE_FIELD.exec(fields)?.[1];
  const body = text.replace(FRONT_MATTER, "").trim();
  const heading = TOP_HEADING.exec(body)?.[1]?.trim();
  const title = named ?? heading ?? name.replace(/[-_]+/g, " ");
  return { title: title.slice(0, MAX_TITLE_CHARS), body: title === heading ? body.replace(TOP_HEADING, "") : body };
}
