import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { Message } from "@/db/schema";
import { after, MINUTE } from "@/lib/runtime/time";
import type { TicketDesk } from "@/lib/tickets/view-desk";

const JUST = 30 * MINUTE;

/** Stands over the reply's field while a colleague's recent reply is the last word. */
export function JustReplied({
  desk: { lastReply, choices },
  thread,
}: {
  desk: TicketDesk;
  thread: Message[];
}): ReactNode {
  const colleague = choices.team.find(({ id }) => id === lastReply?.decidedBy && id !== choices.me);
  const at = lastReply?.decidedAt;
  const isLastWord = thread.findLast(({ kind }) => kind === "message")?.author === "support";
  return (
    <div aria-live="assertive" className="empty:mb-0">
      {colleague && at && at > after(-JUST) && isLastWord && (
        <Notice tone="warn">
          <strong className="font-semibold">{colleague.name}</strong> replied to this customer <Time at={at} />. Read
          that before you send another.
        </Notice>
      )}
    </div>
  );
}
