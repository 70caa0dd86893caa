import type { ReactNode } from "react";
import { DAY, HOUR, isoDate, MINUTE } from "@/lib/runtime/time";

function relative(at: Date): string {
  const ahead = at.getTime() - Date.now();
  const distance = Math.abs(ahead);
  if (distance < MINUTE) return ahead > 1000 ? "in under a minute" : "just now";
  if (distance > 30 * DAY) return isoDate(at);
  const [size, unit] = distance < HOUR ? [MINUTE, "min"] : distance < 2 * DAY ? [HOUR, "h"] : [DAY, "d"];
  const span = `${Math.round(distance / size)} ${unit}`;
  return ahead > 0 ? `in ${span}` : `${span} ago`;
}

export function Time({ at }: { at: Date }): ReactNode {
  return (
    <time dateTime={at.toISOString()} title={at.toUTCString()} className="whitespace-nowrap">
      {relative(at)}
    </time>
  );
}
