import Link from "next/link";
import type { ReactNode } from "react";
import type { Scenario } from "@/lib/lab/scenario";

function Entry({ id, current, children }: { id: string; current: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={`/lab?scenario=${id}`}
      prefetch={false}
      aria-current={id === current && "page"}
      className="block rounded-md px-2 py-1 text-muted hover:bg-hover aria-[current=page]:bg-hover aria-[current=page]:text-ink"
    >
      {children}
    </Link>
  );
}

export function ScenarioList({ scenarios, current }: { scenarios: Scenario[]; current: string }): ReactNode {
  const kinds = [...new Set(scenarios.map(({ kind }) => kind))];
  return (
    <nav aria-label="Scenarios" className="space-y-0.5 p-3 text-[13px] max-md:border-b md:w-60 md:shrink-0 md:border-r">
      <Entry id="own" current={current}>
        <span className="font-medium text-accent">Write your own</span>
      </Entry>
      {kinds.map((kind) => {
        const family = scenarios.filter((scenario) => scenario.kind === kind);
        return (
          <details key={kind} open={family.some(({ id }) => id === current)}>
            <summary className="px-2 py-1 font-medium">
              {kind} <span className="font-normal text-muted">{family.length}</span>
            </summary>
            <div className="pl-3">
              {family.map(({ id, title }) => (
                <Entry key={id} id={id} current={current}>
                  {title}
                </Entry>
              ))}
            </div>
          </details>
        );
      })}
    </nav>
  );
}
