import type { ReactNode } from "react";
import { Badge, Notice } from "@/components/ui/notice";
import type { Message, Reading } from "@/db/schema";

type Omission = Reading["leftOut"][number];
type Run = { first: number; last: number } & Omission;

const count = (number: number): string => number.toLocaleString("en");

export const messageAnchor = (messageId: string): string => `message-${messageId}`;

/** Neighbours that were both skipped whole become one run. Messages count from 1. */
function runsOf(leftOut: Omission[], thread: Message[]): Run[] {
  const positions = new Map(thread.map(({ id }, index) => [id, index + 1]));
  const runs: Run[] = [];
  for (const omission of leftOut) {
    const position = positions.get(omission.messageId) ?? 0;
    const run = runs.at(-1);
    if (run?.last === position - 1 && run.charactersRead + omission.charactersRead === 0) run.last = position;
    else runs.push({ ...omission, first: position, last: position });
  }
  return runs;
}

function describe({ first, last, charactersRead }: Run): string {
  if (charactersRead > 0) return `Message ${first}, after its first ${count(charactersRead)} characters`;
  return first === last ? `Message ${first}` : `Messages ${first} to ${last}`;
}

export function LeftOut({ leftOut, thread }: { leftOut: Omission[]; thread: Message[] }): ReactNode {
  return (
    <Notice tone="warn">
      <p>
        This thread is too long to read whole. The summary{" "}
        {leftOut.length > 0 ? "leaves out:" : "covers its newest messages."}
      </p>
      <ul className="list-disc pl-5 empty:hidden">
        {runsOf(leftOut, thread).map((run) => (
          <li key={run.messageId}>
            <a href={`#${messageAnchor(run.messageId)}`} className="underline">
              {describe(run)}
            </a>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function LeftOutBadge({ omission }: { omission: Pick<Omission, "charactersRead"> | undefined }): ReactNode {
  return omission && <Badge tone="warn">{omission.charactersRead > 0 ? "Partly" : "Not"} in the summary</Badge>;
}
