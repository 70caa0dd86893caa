import { Bot, CircleCheck, CircleDashed, CircleDot, Merge } from "lucide-react";
import type { ReactNode } from "react";
import type { TicketStatus } from "@/db/vocabulary";

const ICONS = { open: CircleDot, answered: CircleDashed, closed: CircleCheck, automatic: Bot, merged: Merge };

export function StatusIcon({ status }: { status: TicketStatus }): ReactNode {
  const Icon = ICONS[status];
  return (
    <span title={status} className={`shrink-0 ${status === "open" ? "text-accent" : "text-muted"}`}>
      <Icon size={14} />
      <span className="sr-only">{status}</span>
    </span>
  );
}
