import type { ReactNode } from "react";
import { Live } from "@/components/live/live";
import { SandboxBar } from "@/components/shell/sandbox-bar";
import { Sidebar } from "@/components/shell/sidebar";
import { countWaiting } from "@/lib/approvals/list-approvals";
import { requirePerson } from "@/lib/http/page";
import { signOut, switchRole } from "./actions";

export default async function DeskLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  return (
    <Live counted={{ waiting: await countWaiting(person) }}>
      <div className="md:flex">
        <Sidebar person={person} signOut={signOut} />
        <main className="flex min-w-0 grow flex-col">
          {person.sandbox && <SandboxBar role={person.role} switchRole={switchRole} />}
          {children}
        </main>
      </div>
    </Live>
  );
}
