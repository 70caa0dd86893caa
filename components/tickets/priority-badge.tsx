import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/notice";
import type { Priority } from "@/db/vocabulary";

export const PRIORITY_LABELS: Record<Priority, string> = {
  low: "Low priority",
  normal: "Normal priority",
  high: "High priority",
  urgent: "Urgent",
};

const TONES: Record<Priority, Tone> = { low: "plain", normal: "plain", high: "warn", urgent: "bad" };

export function PriorityBadge({ priority }: { priority: Priority }): ReactNode {
  return <Badge tone={TONES[priority]}>{PRIORITY_LABELS[priority]}</Badge>;
}
