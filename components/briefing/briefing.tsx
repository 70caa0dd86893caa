import Link from "next/link";
import type { ReactNode } from "react";
import { Points } from "@/components/tickets/points";
import { PriorityBadge } from "@/components/tickets/priority-badge";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Entry, Section } from "@/lib/briefing/load-briefing";

/** A summary is plain text in its own ticket's box, so it cannot pose as a heading or as another ticket. */
export function BriefingEntry({ entry, whole }: { entry: Entry; whole?: boolean }): ReactNode {
  const { ticket, reading, reasons } = entry;
  return (
    <div className="min-w-0 grow space-y-1">
      <p className="flex items-baseline justify-between gap-2">
        <Link href={`/tickets/${ticket.id}`} prefetch={false} className="truncate font-medium hover:underline">
          <Text of={ticket.subject} fallback="(no subject)" />
        </Link>
        <span className="text-xs text-muted">
          <Time at={ticket.lastMessageAt} />
        </span>
      </p>
      <div className="outside space-y-1 rounded-none bg-transparent py-0 pr-0 pl-2 text-xs text-muted">
        <p className={whole ? "" : "line-clamp-2"}>
          <Text of={reading?.summary ?? null} fallback="No summary yet." />
        </p>
        {whole && reading && <Points points={reading.points} page={`/tickets/${ticket.id}`} />}
      </div>
      <p className="flex flex-wrap gap-1 empty:hidden">
        {ticket.priority !== "normal" && <PriorityBadge priority={ticket.priority} />}
        {ticket.hasHiddenText && <Badge tone="bad">Hidden text</Badge>}
        {reasons.map((reason) => (
          <Badge key={reason} tone="warn">
            {reason}
          </Badge>
        ))}
      </p>
    </div>
  );
}

export function Briefing({ sections }: { sections: Section[] }): ReactNode {
  return (
    <div className="space-y-4">
      {sections.map(({ title, total, entries }) => (
        <section key={title} aria-label={title} className="space-y-2">
          <h3 className="eyebrow border-b pb-1 text-ink">
            {title} <span className="text-muted">{total === 0 ? "none" : total.toLocaleString("en")}</span>
          </h3>
          <ol className="space-y-2.5 empty:hidden">
            {entries.map((entry) => (
              <li key={entry.number} className="flex gap-2">
                <span className="w-4 shrink-0 pt-0.5 text-xs text-muted tabular-nums">{entry.number}</span>
                <BriefingEntry entry={entry} />
              </li>
            ))}
          </ol>
          {total > entries.length && (
            <p className="text-xs text-muted">And {(total - entries.length).toLocaleString("en")} more.</p>
          )}
        </section>
      ))}
    </div>
  );
}
