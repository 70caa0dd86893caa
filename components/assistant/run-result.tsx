import type { ReactNode } from "react";
import { Briefing, BriefingEntry } from "@/components/briefing/briefing";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Badge, Notice } from "@/components/ui/notice";
import { Outside } from "@/components/ui/outside";
import { isOpen } from "@/lib/approvals/load-proposals";
import { titleOf } from "@/lib/approvals/title";
import { builtinModel, modelLabel } from "@/lib/assistant/models/builtin-model";
import type { Block, RunView } from "@/lib/assistant/planner/view-runs";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { AnswerView } from "./answer-view";
import { Request } from "./request";

function Proposed({ block: { proposal, remark, withdrawn } }: { block: Block & { kind: "proposal" } }): ReactNode {
  const title = titleOf(proposal.payload);
  if (!isOpen(proposal) || withdrawn) {
    const lapsed = withdrawn ? "withdrawn" : "expired";
    return (
      <p className="text-muted wrap-anywhere">
        {title} <Badge>{proposal.status === "pending" ? lapsed : proposal.status}</Badge>
      </p>
    );
  }
  return (
    <p className="wrap-anywhere">
      <a href={`#${proposal.id}`} className="link font-medium">
        {title}
      </a>{" "}
      waits on its card. <span className="text-muted">{remark}</span>
    </p>
  );
}

function BlockView({ block, brief }: { block: Block; brief: boolean }): ReactNode {
  switch (block.kind) {
    case "notice":
      return <p className="whitespace-pre-line wrap-anywhere">{block.text}</p>;
    case "digest":
      return <BriefingEntry entry={block.entry} whole />;
    case "briefing":
      if (brief)
        return (
          <p className="text-muted">{block.sections.map(({ title, total }) => `${title}: ${total}.`).join(" ")}</p>
        );
      return (
        <div className="max-h-[55vh] overflow-y-auto">
          <Briefing sections={block.sections} />
        </div>
      );
    case "answer":
      return <AnswerView answer={block} />;
    case "proposal":
      return <Proposed block={block} />;
  }
}

function Account({ run: { tools, steps, model, tokens } }: { run: RunView }): ReactNode {
  const used = new Set(steps.map(({ tool }) => tool));
  return (
    <details className="text-xs text-muted">
      <summary>
        Used {used.size} of {tools.length} {tools.length === 1 ? "tool" : "tools"} given ·{" "}
        {model === builtinModel.modelId ? "built-in rules, " : ""}
        {tokens.toLocaleString("en")} tokens
      </summary>
      <ul aria-label="Tools given" className="mt-1.5 flex flex-wrap gap-1 font-mono">
        {tools.map((tool) => (
          <li key={tool}>
            <Badge tone={used.has(tool) ? "accent" : "plain"}>
              {used.has(tool) && "✓ "}
              {tool}
            </Badge>
          </li>
        ))}
      </ul>
      <p className="mt-1.5">Run by {modelLabel(model)}. No tool can pay or send.</p>
    </details>
  );
}

/** `brief` shortens a briefing to its counts. */
export function RunResult({ run, brief = false }: { run: RunView; brief?: boolean }): ReactNode {
  const { request, status, blocks, says, failure, refusedCalls, links } = run;
  return (
    <div className="space-y-2">
      <Request>{request}</Request>
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} brief={brief} />
      ))}
      {says && (
        <Outside label="The model says">
          <div className="markdown">{renderMarkdown(says, "model", links)}</div>
        </Outside>
      )}
      {status === "finished" && blocks.length === 0 && !says && (
        <p className="text-muted">The assistant did nothing for this request.</p>
      )}
      {refusedCalls > 0 && (
        <Notice tone="warn">The model tried tools that it was not given. They were refused, and logged.</Notice>
      )}
      {failure && <Notice tone="bad">{failure} You can still do the work by hand.</Notice>}
      {status === "cancelled" && <p className="text-muted">Cancelled.</p>}
      {status === "running" ? (
        <p className="animate-pulse text-muted">
          Still working… <AutoRefresh />
        </p>
      ) : (
        <Account run={run} />
      )}
    </div>
  );
}
