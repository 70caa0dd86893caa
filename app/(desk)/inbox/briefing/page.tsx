import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Briefing } from "@/components/briefing/briefing";
import { PageHeader } from "@/components/ui/page";
import { loadBriefing } from "@/lib/briefing/load-briefing";
import { requirePerson } from "@/lib/http/page";

export const metadata: Metadata = { title: "Briefing" };

export default async function BriefingPage(): Promise<ReactNode> {
  const sections = await loadBriefing(await requirePerson("desk:read"));
  return (
    <>
      <PageHeader title="Briefing">
        <p className="text-muted">Put together by code, from each ticket's own digest.</p>
      </PageHeader>
      <div className="max-w-3xl p-5">
        <Briefing sections={sections} />
      </div>
    </>
  );
}
