import type { ReactNode } from "react";
import { Text } from "@/components/ui/outside";
import type { Letter as Mail } from "@/db/schema";

/** A mail exactly as it is sent: plain text, with nothing rendered or folded away. */
export function Letter({ to, subject, body }: Mail): ReactNode {
  return (
    <div className="space-y-3 wrap-anywhere">
      <dl className="grid grid-cols-[4rem_minmax(0,1fr)] gap-y-1 border-b pb-3">
        <dt className="text-muted">To</dt>
        <dd className="font-medium">{to}</dd>
        <dt className="text-muted">Subject</dt>
        <dd>
          <Text of={subject} />
        </dd>
      </dl>
      <p className="leading-relaxed whitespace-pre-wrap">
        <Text of={body} />
      </p>
    </div>
  );
}
