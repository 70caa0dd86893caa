import type { WORK_STATUSES } from "@/db/vocabulary";

export const STATUS_LABELS: Record<(typeof WORK_STATUSES)[number], string> = {
  open: "Open",
  answered: "Answered",
  closed: "Closed",
};
