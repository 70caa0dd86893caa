import {
  BookOpen,
  FlaskConical,
  Inbox,
  type LucideIcon,
  Package,
  ScrollText,
  Search,
  Send,
  Settings,
  Stamp,
  Undo2,
} from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "@/components/commands/command-button";
import { Keyboard } from "@/components/commands/keyboard";
import { WaitingCount } from "@/components/live/live";
import { ActionForm, Submit } from "@/components/ui/action-form";
import type { SignedIn } from "@/lib/auth/directory";
import { can, type Permission } from "@/lib/auth/permissions";
import type { FormAction } from "@/lib/http/action-result";
import { Logo } from "./logo";
import { NavLink } from "./nav-link";

const PAGES: [href: string, label: string, icon: LucideIcon, permission: Permission][] = [
  ["/inbox", "Inbox", Inbox, "desk:read"],
  ["/approvals", "Approvals", Stamp, "desk:read"],
  ["/refunds", "Refunds", Undo2, "desk:read"],
  ["/knowledge", "Knowledge", BookOpen, "desk:read"],
  ["/orders", "Orders", Package, "desk:read"],
  ["/outbox", "Outbox", Send, "desk:read"],
  ["/lab", "Attack lab", FlaskConical, "lab:run"],
  ["/audit", "Audit log", ScrollText, "audit:read"],
  ["/settings", "Settings", Settings, "workspace:manage"],
];

/** Reached by the palette and by keys. */
const VIEWS: [href: string, label: string, permission: Permission][] = [
  ["/inbox?assignee=me", "My tickets", "ticket:triage"],
  ["/inbox?assignee=nobody", "Unassigned", "desk:read"],
  ["/inbox/briefing", "Briefing", "desk:read"],
  ["/tickets/new", "New ticket", "ticket:create"],
];

export function Sidebar({ person, signOut }: { person: SignedIn; signOut: FormAction }): ReactNode {
  const pages = PAGES.filter((page) => can(person, page[3]));
  const views = VIEWS.filter((view) => can(person, view[2]));
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-center gap-2 md:gap-3 border-b bg-sunken p-3 md:sticky md:top-0 md:flex md:h-screen md:w-54 md:shrink-0 md:flex-col md:items-stretch md:border-r md:border-b-0">
      <div className="px-1.5 py-0.5">
        <Logo>{person.workspaceName}</Logo>
      </div>
      <CommandButton className="button justify-start gap-2.5 px-2.5 font-normal text-muted pointer-coarse:px-3.5">
        <Search size={15} />
        <span className="grow text-left max-md:sr-only">Commands</span>
        <kbd aria-hidden className="max-md:hidden">
          Ctrl K
        </kbd>
      </CommandButton>
      <Keyboard pages={[...pages, ...views].map(([href, label]) => [href, label])} />
      <nav
        aria-label="Main"
        className="order-last col-span-3 flex gap-0.5 overflow-x-auto whitespace-nowrap md:order-none md:grow md:flex-col md:overflow-visible"
      >
        {pages.map(([href, label, Icon]) => (
          <NavLink key={href} href={href}>
            <Icon size={16} className="max-md:hidden" />
            <span className="grow">{label}</span>
            {href === "/approvals" && <WaitingCount />}
          </NavLink>
        ))}
      </nav>
      <ActionForm action={signOut} className="flex items-center gap-2 md:px-1.5">
        <p className="min-w-0 grow text-xs max-sm:hidden max-md:max-w-28">
          <span className="block truncate font-medium">{person.name}</span>
          <span className="text-muted capitalize">{person.role}</span>
        </p>
        <Submit className="px-2 text-xs">Sign out</Submit>
      </ActionForm>
    </div>
  );
}
