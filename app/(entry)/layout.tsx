import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="grid min-h-screen place-items-center bg-sunken p-5">
      <div className="w-full max-w-sm space-y-5">
        <Logo>Countersign</Logo>
        {children}
      </div>
    </main>
  );
}
