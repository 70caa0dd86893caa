import type { ReactNode } from "react";

const NAMES: Record<string, string> = { Escape: "Esc" };

export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1 pointer-coarse:hidden">
      {keys.split(/[ +]/).map((key) => (
        <kbd key={key}>{NAMES[key] ?? key}</kbd>
      ))}
    </span>
  );
}
