import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";

export function Logo({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 items-center gap-2 font-semibold">
      <CheckCheck size={24} className="shrink-0 rounded-md bg-accent p-1 text-on-accent" />
      <span className="truncate">{children}</span>
    </div>
  );
}
