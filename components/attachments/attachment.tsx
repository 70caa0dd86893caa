import { Download, Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { LeftOutBadge } from "@/components/tickets/left-out";
import { Body } from "@/components/tickets/message-body";
import { Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { Reading } from "@/db/schema";
import type { AttachedFile, FileKey } from "@/lib/attachments/load-files";
import { fileAddress, fileAnchor } from "./file-links";
import { FileStatus } from "./file-status";

/** Longer text starts folded. A link to a passage in it unfolds it. */
const OPEN_UP_TO = 1500;

const sizeOf = (bytes: number): string =>
  bytes < 1024 ** 2 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;

function Preview({ file }: { file: AttachedFile }): ReactNode {
  const size = file.extract?.outcome === "small" ? "max-h-12 max-w-24" : "max-h-64 w-44";
  return (
    <a href={fileAddress(file)} target="_blank" rel="noreferrer" className="shrink-0">
      {/* biome-ignore lint/performance/noImgElement: the image optimizer is off, and the preview is small already */}
      <img
        src={`${fileAddress(file)}?preview`}
        alt="Preview of the attachment"
        loading="lazy"
        className={`rounded border object-cover object-top ${size}`}
      />
    </a>
  );
}

export function Attachment({ file, reading }: { file: AttachedFile; reading: Reading | null | undefined }): ReactNode {
  const { filename, size, type, extract, hasPreview } = file;
  const isThis = ({ messageId, position }: FileKey): boolean =>
    messageId === file.messageId && position === file.position;
  const points = reading?.filePoints.filter(isThis) ?? [];
  return (
    <li id={fileAnchor(file)} className="card scroll-mt-24 space-y-2 p-2.5">
      <p className="eyebrow">
        <Paperclip size={12} className="shrink-0" />
        <span className="min-w-0 text-ink">
          <Text of={filename} />
        </span>
        <span className="grow whitespace-nowrap">
          {type && type !== "other" && `${type === "text" ? "Text" : type.toUpperCase()}, `}
          {sizeOf(size)}
        </span>
        <LeftOutBadge omission={reading?.filesLeftOut.find(isThis)} />
        <a href={fileAddress(file)} download className="link inline-flex shrink-0 items-center gap-1">
          <Download size={12} />
          Download
        </a>
      </p>
      <div className="flex flex-wrap items-start gap-3">
        {hasPreview && <Preview file={file} />}
        <div className="min-w-0 grow basis-56 space-y-1.5">
          <FileStatus file={file} />
          {extract && extract.text.length > 0 && (
            <details open={extract.text.length <= OPEN_UP_TO || points.length > 0}>
              <summary className="text-xs text-muted">
                {extract.outcome === "ocr" ? "Text recognized in the image. It may be misread." : "Text in the file"}
              </summary>
              <div className="mt-1 max-h-60 overflow-y-auto text-xs">
                <Body text={extract.text} points={points} />
              </div>
            </details>
          )}
        </div>
      </div>
      {extract?.hiddenText && (
        <Notice tone="bad">
          <details>
            <summary>This file holds hidden text, which was kept from the reader</summary>
            <div className="mt-2 font-mono text-xs">
              <Body text={extract.hiddenText} />
            </div>
          </details>
        </Notice>
      )}
    </li>
  );
}
