import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import type { AssistantAction } from "@/db/vocabulary";
import { MAX_REQUEST_CHARS } from "@/lib/assistant/planner/run-assistant";
import type { RunView } from "@/lib/assistant/planner/view-runs";
import type { FormAction } from "@/lib/http/action-result";
import { Composer, type Suggestion } from "./composer";
import { RunResult } from "./run-result";

const ACTIONS: Record<AssistantAction, string> = {
  anything: "May read and propose",
  question: "May only read",
  refund: "May only propose a refund",
  reply: "May only draft a reply",
  forward: "May only propose a forward",
};

const ON_TICKET: Suggestion[] = [
  { label: "Draft a reply", message: "Draft a reply", action: "reply" },
  { label: "Draft an apology", message: "Draft an apology", action: "reply" },
  { label: "Their orders", message: "Show their orders", action: "question" },
];

const ON_INBOX: Suggestion[] = [
  { label: "Brief me", message: "Summarize my open tickets", action: "question" },
  { label: "Urgent", message: "What is urgent?", action: "question" },
  { label: "Expiring soon", message: "What is about to expire?", action: "question" },
];

type Props = { runs: RunView[]; ticketId: string | null; actions: { ask: FormAction; clear: FormAction } };

export function AssistantPanel({ runs, ticketId, actions }: Props): ReactNode {
  const earlier = runs.slice(0, -1);
  const latest = runs.at(-1);
  return (
    <section aria-label="Assistant" className="card space-y-3 p-4">
      <header className="flex items-center justify-between">
        <h2 className="font-semibold">Assistant</h2>
        {latest && (
          <ActionForm action={actions.clear} fields={{ ticketId: ticketId ?? undefined }} className="">
            <button type="submit" className="text-xs text-muted hover:text-ink">
              New conversation
            </button>
          </ActionForm>
        )}
      </header>
      {earlier.length > 0 && (
        <details className="open:space-y-4 open:border-b open:pb-3">
          <summary className="text-xs text-muted">Earlier requests ({earlier.length})</summary>
          {earlier.map((run) => (
            <RunResult key={run.id} run={run} brief />
          ))}
        </details>
      )}
      <div aria-live="polite" className="empty:hidden">
        {latest && <RunResult key={latest.id} run={latest} />}
      </div>
      <Composer
        ask={actions.ask}
        ticketId={ticketId}
        maxLength={MAX_REQUEST_CHARS}
        placeholder={
          ticketId
            ? "Refund an item, draft a reply, forward it, or ask about policy"
            : "Ask about your tickets or your policy"
        }
        actions={ticketId ? ACTIONS : null}
        suggestions={ticketId ? ON_TICKET : ON_INBOX}
      />
    </section>
  );
}
