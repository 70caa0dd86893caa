import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import type { Extract } from "@/db/schema";
import { MAX_PIXELS } from "@/lib/attachments/limits";
import type { AttachedFile } from "@/lib/attachments/load-files";

const OUTCOMES: Record<Extract["outcome"], string> = {
  pdf: "No text was found in it.",
  ocr: "No text was found in it.",
  text_file: "It is empty.",
  type: "Not read: only PDFs, images and plain text are. Open it with care.",
  small: "Not read: it is the size of a logo.",
  too_large: `Unreadable: it has more than ${MAX_PIXELS / 1e6} megapixels.`,
  locked: "Unreadable: it needs a password.",
  damaged: "Unreadable: the file is damaged.",
  failed: "Unreadable: reading it failed, or took too much time or memory.",
  no_room: "Not read: the other attachments used up the time or the room for text.",
  missing: "The file could not be recovered from the mail's source.",
};

/** Why a file shows no text, or what is wrong with the text that it shows. */
export function FileStatus({ file: { extract, readable } }: { file: AttachedFile }): ReactNode {
  const say = (words: string): ReactNode => <p className="text-xs text-muted">{words}</p>;
  if (!extract) return say(readable ? "Not read yet." : "Not read: it came with automatic mail.");
  return (
    <>
      {extract.text.length === 0 && say(OUTCOMES[extract.outcome])}
      {extract.garbled && say("It is not saved as UTF-8, so some characters show as “\uFFFD”.")}
      {extract.cut && (
        <p>
          <Badge tone="warn">Only its beginning was read</Badge>
        </p>
      )}
    </>
  );
}
