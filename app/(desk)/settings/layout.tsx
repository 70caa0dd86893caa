import type { ReactNode } from "react";
import { TabLink } from "@/components/shell/nav-link";
import { PageHeader } from "@/components/ui/page";

const SECTIONS = {
  "/settings": "Rules",
  "/settings/mail": "Mail",
  "/settings/senders": "Senders",
  "/settings/assistant": "Assistant",
  "/settings/payments": "Payments",
};

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader title="Settings">
        <nav aria-label="Settings" className="flex gap-1">
          {Object.entries(SECTIONS).map(([href, label]) => (
            <TabLink key={href} href={href}>
              {label}
            </TabLink>
          ))}
        </nav>
      </PageHeader>
      <div className="max-w-2xl space-y-5 p-5">{children}</div>
    </>
  );
}
