import type { ReactNode } from "react";

/** A titled part of an order's or a customer's page. `note` says that it is empty, or what it leaves out. */
export function Section({
  title,
  note,
  children,
}: {
  title: string;
  note?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="pb-3">
      <h2 className="px-5 pt-4 pb-1 font-semibold">{title}</h2>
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
