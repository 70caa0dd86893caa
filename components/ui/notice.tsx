import type { ComponentProps, ReactNode } from "react";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

const TONES: Record<Tone, string> = {
  plain: "bg-hover text-ink",
  accent: "bg-accent/10 text-accent",
  good: "bg-good/10 text-good",
  warn: "bg-warn/10 text-warn",
  bad: "bg-bad/10 text-bad",
};

export function Notice({ tone, ...props }: ComponentProps<"div"> & { tone: Tone }): ReactNode {
  return <div className={`w-full space-y-1.5 rounded-md px-3 py-2 wrap-anywhere ${TONES[tone]}`} {...props} />;
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={`rounded px-1.5 py-0.5 text-xs font-medium whitespace-nowrap ${TONES[tone]}`}>{children}</span>
  );
}
