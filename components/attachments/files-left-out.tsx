import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { Extract, Reading } from "@/db/schema";
import { type AttachedFile, mayRetry } from "@/lib/attachments/load-files";
import { fileAnchor } from "./file-links";

const NOTHING_MISSED: Extract["outcome"][] = ["pdf", "ocr", "text_file", "small"];
const MOST_LISTED = 8;

type Props = { files: AttachedFile[]; reading: Reading; retry: ReactNode };

/** Names each attachment that the summary does not wholly cover. */
export function FilesLeftOut({ files, reading, retry }: Props): ReactNode {
  const read = new Map(reading.filesLeftOut.map((omission) => [fileAnchor(omission), omission.charactersRead]));
  const missed = files.flatMap((file) => {
    const { extract } = file;
    const characters = read.get(fileAnchor(file));
    if (characters) return { file, why: `, after its first ${characters.toLocaleString("en")} characters` };
    if (characters === 0) return { file, why: ", which did not fit" };
    if (extract?.cut) return { file, why: ", after its beginning" };
    return extract && !NOTHING_MISSED.includes(extract.outcome) ? { file, why: ", which was not read" } : [];
  });
  if (missed.length === 0) return null;
  return (
    <Notice tone="warn">
      <p>Of the attachments, the summary leaves out:</p>
      <ul className="list-disc pl-5">
        {missed.slice(0, MOST_LISTED).map(({ file, why }) => (
          <li key={fileAnchor(file)}>
            <a href={`#${fileAnchor(file)}`} className="underline">
              <Text of={file.filename} />
            </a>
            {why}
          </li>
        ))}
        {missed.length > MOST_LISTED && <li>{missed.length - MOST_LISTED} more, each marked in the thread</li>}
      </ul>
      {files.some(mayRetry) && retry}
    </Notice>
  );
}
