import type { ReactNode } from "react";

export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="space-y-1">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="flex gap-3">
          <dt className="w-32 shrink-0 text-muted">{name}</dt>
          <dd className="min-w-0 wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
