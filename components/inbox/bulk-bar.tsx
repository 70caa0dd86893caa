import type { ReactNode } from "react";
import { CommandButton } from "@/components/commands/command-button";

const BUTTONS = { a: "Assign", s: "Status", p: "Priority", t: "Tag", m: "Merge" };

export function BulkBar({ count, onClear }: { count: number; onClear: () => void }): ReactNode {
  return (
    <div aria-live="polite">
      {count > 0 && (
        <section aria-label="Selection" className="floating bottom-5 flex-wrap justify-center gap-1 px-2 sm:gap-1.5">
          <span className="px-1.5 font-medium tabular-nums">
            {count} <span className="max-sm:sr-only">selected</span>
          </span>
          {Object.entries(BUTTONS).map(
            ([keys, label]) =>
              (keys !== "m" || count > 1) && (
                <CommandButton key={keys} keys={keys} className="chip">
                  {label}{" "}
                  <kbd aria-hidden className="pointer-coarse:hidden">
                    {keys}
                  </kbd>
                </CommandButton>
              ),
          )}
          <button
            type="button"
            aria-label="Clear the selection"
            onClick={onClear}
            className="chip border-transparent text-muted"
          >
            <span aria-hidden>✕</span>
          </button>
        </section>
      )}
    </div>
  );
}
