import type { Extract } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { describeInvisible, removeInvisible } from "@/lib/mail/parse/invisible";
import { MAX_FILE_CHARS, MAX_FILE_HIDDEN_CHARS } from "./limits";
import type { ParsedFile } from "./parsed-file";

/** Cleans a parser's text as a mail's is cleaned, and keeps at most `room` characters of it. */
export function toExtract(parsed: ParsedFile, milliseconds: number, room = MAX_FILE_CHARS): Extract {
  const { outcome, text = "", hidden = "", cut = false } = parsed;
  const kept = text.slice(0, Math.min(room, MAX_FILE_CHARS));
  const unseen = [removeInvisible(hidden).trim(), ...describeInvisible(kept)].filter(Boolean).join("\n");
  return {
    outcome,
    text: untrusted(removeInvisible(kept).trim()),
    hiddenText: unseen ? untrusted(unseen.slice(0, MAX_FILE_HIDDEN_CHARS)) : null,
    cut: cut || kept.length < text.length,
    garbled: outcome === "text_file" && kept.includes("\uFFFD"),
    milliseconds,
  };
}
