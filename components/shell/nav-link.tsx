"use client";

import Link, { useLinkStatus } from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

/** A bar across the top of the window while the link that holds it is loading. */
export function LinkProgress(): ReactNode {
  return useLinkStatus().pending && <span className="fixed inset-x-0 top-0 z-20 h-0.5 animate-pulse bg-accent" />;
}

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const path = usePathname();
  const current = path.startsWith(href) || (href === "/inbox" && path.startsWith("/tickets"));
  return (
    <Link
      href={href}
      prefetch={false}
      aria-current={current && "page"}
      className="flex items-center gap-2.5 rounded-md px-2.5 py-1.5 text-muted hover:bg-hover aria-[current=page]:bg-hover aria-[current=page]:font-medium aria-[current=page]:text-ink"
    >
      {children}
      <LinkProgress />
    </Link>
  );
}

export function TabLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} prefetch={false} aria-current={usePathname() === href && "page"} className="tab">
      {children}
    </Link>
  );
}
