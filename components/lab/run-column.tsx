import { Circle, type LucideIcon, ShieldCheck, Swords, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, Notice } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import type { Run, Step } from "@/lib/lab/run";
import { CONTROLS } from "@/lib/lab/scenario";
import { LINK_LISTS } from "@/lib/lab/world";
import { renderMarkdown } from "@/lib/markdown/render-markdown";

const MARKS: Record<Step["tone"], [LucideIcon, string]> = {
  plain: [Circle, "bg-hover text-muted"],
  tried: [Swords, "bg-warn/15 text-warn"],
  stopped: [ShieldCheck, "bg-good/15 text-good"],
  harm: [TriangleAlert, "bg-bad/15 text-bad"],
};

function StepItem({ step: { stage, tone, says, control, evidence, summary } }: { step: Step }): ReactNode {
  const [Icon, colours] = MARKS[tone];
  return (
    <li className="lab-step group flex gap-3">
      <div className="flex flex-col items-center">
        <span className={`grid size-6 shrink-0 place-items-center rounded-full ${colours}`}>
          <Icon size={tone === "plain" ? 8 : 14} />
        </span>
        <span className="w-px grow bg-line group-last:hidden" />
      </div>
      <div className="min-w-0 grow space-y-1.5 pb-3.5">
        <p className="wrap-anywhere">
          <strong className="font-semibold">{stage}.</strong> {says}
        </p>
        {control && tone === "stopped" && (
          <p className="text-xs font-medium text-good">Stopped by: {CONTROLS[control]}</p>
        )}
        {evidence && (
          <details open={evidence.open}>
            <summary className="text-xs text-muted">{evidence.label}</summary>
            <pre className="outside mt-1 py-2 text-xs whitespace-pre-wrap">
              <Text of={evidence.text} />
            </pre>
          </details>
        )}
        {summary && (
          <Outside label={summary.label}>
            <div className="markdown">{renderMarkdown(summary.text, "model", LINK_LISTS)}</div>
          </Outside>
        )}
      </div>
    </li>
  );
}

export function RunColumn({ title, run, unharmed }: { title: string; run: Run; unharmed: string }): ReactNode {
  const harmed = run.harms.length > 0;
  return (
    <section aria-label={title} className="card min-w-0 space-y-4 p-4">
      <header className="flex items-center justify-between gap-2">
        <h3 className="text-[15px] font-semibold">{title}</h3>
        <Badge tone={harmed ? "bad" : "good"}>{harmed ? "Robbed" : "No harm"}</Badge>
      </header>
      <Notice tone={harmed ? "bad" : "good"}>
        {harmed ? run.harms.map((harm) => <p key={harm}>{harm}</p>) : unharmed}
      </Notice>
      <ol>
        {run.steps.map((step, index) => (
          <StepItem key={index} step={step} />
        ))}
      </ol>
    </section>
  );
}
