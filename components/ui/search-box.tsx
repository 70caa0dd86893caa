import Form from "next/form";
import type { ReactNode } from "react";

type Props = { action: string; query: string; placeholder?: string; children?: ReactNode };

export function SearchBox({ action, query, placeholder = "Search", children }: Props): ReactNode {
  return (
    <Form action={action} prefetch={false} className="ml-auto max-sm:w-24 max-sm:grow">
      {children}
      <input
        key={query}
        type="search"
        name="q"
        defaultValue={query}
        maxLength={200}
        placeholder={placeholder}
        aria-label="Search"
        className="input h-full"
      />
    </Form>
  );
}
