import type { ReactNode } from "react";

export function Request({ children }: { children: string }): ReactNode {
  return (
    <p className="ml-auto w-fit max-w-[90%] rounded-lg bg-hover px-3 py-1.5 whitespace-pre-wrap wrap-anywhere">
      {children}
    </p>
  );
}
