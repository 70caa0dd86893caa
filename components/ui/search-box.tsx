import Form from "next/form";
import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"input"> & { action: string; q: string };

/** A header's search field, sent as `q`. `children` are hidden fields that the search keeps. */
export function SearchBox({ action, q, children, ...input }: Props): ReactNode {
  return (
    <Form action={action} prefetch={false} className="ml-auto max-sm:grow">
      {children}
      <input key={q} type="search" name="q" defaultValue={q} className="input" {...input} />
    </Form>
  );
}
