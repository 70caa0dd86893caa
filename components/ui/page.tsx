import Link from "next/link";
import type { ReactNode } from "react";

export function PageHeader({ title, children }: { title: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <header className="flex min-h-13 flex-wrap items-center gap-x-4 gap-y-2 border-b px-5 py-2">
      <h1 className="min-w-0 text-base font-semibold wrap-anywhere">{title}</h1>
      {children}
    </header>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-md space-y-2 px-5 py-20 text-center">
      <p className="font-medium">{title}</p>
      <div className="text-muted">{children}</div>
    </div>
  );
}

export function Tabs({
  name,
  current,
  tabs,
  query = {},
}: {
  name: string;
  current: string;
  tabs: Record<string, string>;
  /** The other parameters, which a change of tab keeps. */
  query?: Record<string, string>;
}): ReactNode {
  return (
    <nav aria-label="Filter" className="-m-1 flex min-w-0 max-sm:flex-[1_1_12rem] gap-0.5 overflow-x-auto p-1">
      {Object.entries(tabs).map(([value, label]) => (
        <Link
          key={value}
          href={`?${new URLSearchParams({ ...query, [name]: value })}`}
          prefetch={false}
          aria-current={value === current && "page"}
          className="tab"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

export function Pager({ cursor, query = {} }: { cursor: string | null; query?: Record<string, string> }): ReactNode {
  if (!cursor) return null;
  return (
    <div className="p-4 text-center">
      <Link href={`?${new URLSearchParams({ ...query, cursor })}`} prefetch={false} className="button">
        Older
      </Link>
    </div>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ReactNode }): ReactNode {
  return (
    <div className="overflow-x-auto">
      <table className="data-table">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** A button that opens a small form beneath it, with no script. */
export function Disclosure({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <details className="open:w-full">
      <summary className="button list-none">{label}</summary>
      <div className="mt-2 rounded-md border bg-sunken p-3">{children}</div>
    </details>
  );
}
