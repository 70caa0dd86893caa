import type { ReactNode } from "react";

type Props = { title: string; hint?: string; note?: ReactNode; children: ReactNode };

/** A titled part of a page. `note` says that it is empty, or what it leaves out. */
export function Section({ title, hint, note, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="pb-3">
      <div className="px-5 pt-4 pb-1">
        <h2 className="font-semibold">{title}</h2>
        {hint && <p className="text-muted">{hint}</p>}
      </div>
      {children}
      {note && <p className="px-5 py-2 text-muted">{note}</p>}
    </section>
  );
}

export function Figures({ figures }: { figures: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-4 sm:gap-x-10 gap-y-3 px-5 py-2">
      {figures.map(([name, value]) => (
        <div key={name} className="min-w-24">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="text-base font-medium tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
