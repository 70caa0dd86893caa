import Link from "next/link";
import type { ReactNode } from "react";
import { INTENT_LABELS } from "@/components/tickets/intent-badge";
import { PRIORITY_LABELS } from "@/components/tickets/priority-badge";
import { FilterChoice } from "@/components/ui/choice";
import type { Choices } from "@/lib/tickets/view-desk";
import { SelectBox } from "./selection";

/** `query` is the filters in force, as the address holds them. */
export function FilterBar({ query, choices }: { query: Record<string, string>; choices: Choices }): ReactNode {
  const { status, ...narrowing } = query;
  const colleagues = choices.team.filter(
    ({ id, assignable }) => id === query.assignee || (assignable && id !== choices.me),
  );
  const tags = [...new Set([...choices.tags, query.tag ?? []].flat())];
  const filters: [name: string, label: string, options: [string, string][]][] = [
    [
      "assignee",
      "Assignee",
      [["me", "Mine"], ["nobody", "Unassigned"], ...colleagues.map(({ id, name }): [string, string] => [id, name])],
    ],
    ["priority", "Priority", Object.entries(PRIORITY_LABELS).reverse()],
    ["category", "Category", Object.entries(INTENT_LABELS)],
    ["tag", "Tag", tags.map((tag) => [tag, tag])],
  ];
  return (
    <div className="flex items-center border-b">
      <SelectBox />
      <fieldset aria-label="Filters" className="flex min-w-0 items-center gap-1.5 overflow-x-auto py-2 pr-4 pl-0.5">
        {filters.map(
          ([name, label, options]) =>
            options.length > 0 && (
              <FilterChoice
                key={name}
                name={name}
                label={label}
                value={query[name] ?? ""}
                query={query}
                options={[["", `Any ${name}`], ...options]}
              />
            ),
        )}
        {Object.keys(narrowing).length > 0 && (
          <Link
            href={status ? `/inbox?status=${status}` : "/inbox"}
            prefetch={false}
            className="chip border-transparent text-muted"
          >
            Reset
          </Link>
        )}
      </fieldset>
    </div>
  );
}
