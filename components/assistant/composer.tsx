"use client";

import { type KeyboardEvent, type ReactNode, type SubmitEvent, useActionState } from "react";
import { Notice } from "@/components/ui/notice";
import type { FormAction } from "@/lib/http/action-result";
import { Request } from "./request";
import { type LiveRun, useLiveRun } from "./use-live-run";

export type Suggestion = { label: string; message: string; action: string };

type Props = {
  ask: FormAction;
  ticketId: string | null;
  placeholder: string;
  maxLength: number;
  /** What the person can limit a run to. */
  actions: Record<string, string> | null;
  suggestions: Suggestion[];
};

function Live({ run: { request, activities, cancel } }: { run: LiveRun }): ReactNode {
  return (
    <div className="space-y-2">
      <Request>{request}</Request>
      <div className="flex items-end justify-between gap-2">
        <ol
          aria-label="Steps"
          aria-live="polite"
          className="space-y-0.5 text-xs text-muted *:last:animate-pulse *:last:text-ink"
        >
          {["Working out what to do", ...activities].map((activity, index) => (
            <li key={index}>{activity}…</li>
          ))}
        </ol>
        <button type="button" className="button" onClick={cancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function Composer({ ask, ticketId, placeholder, maxLength, actions, suggestions }: Props): ReactNode {
  const [unscripted, formAction] = useActionState(ask, null);
  const { live, error, start } = useLiveRun();
  const refusal = error ?? (unscripted?.tone === "error" && unscripted.message);
  const screen = ticketId && <input type="hidden" name="ticketId" value={ticketId} />;

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (live) return;
    const fields = new FormData(event.currentTarget);
    const box = event.currentTarget.querySelector("textarea");
    if (box) box.value = "";
    if (!(await start(fields)) && box) box.value ||= String(fields.get("message"));
  }

  return (
    <div className="space-y-2.5">
      {live && <Live run={live} />}
      {refusal && (
        <Notice tone="bad" role="alert">
          {refusal}
        </Notice>
      )}
      <form action={formAction} onSubmit={submit} className={`flex gap-2 ${actions ? "flex-col" : "items-end"}`}>
        {screen}
        <textarea
          name="message"
          aria-label="Ask the assistant"
          placeholder={placeholder}
          rows={2}
          required
          maxLength={maxLength}
          onKeyDown={submitOnEnter}
          className="input block resize-none"
        />
        <div className="flex justify-end gap-2">
          {actions && (
            <select name="action" aria-label="The assistant may" className="input text-muted">
              {Object.entries(actions).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
          <button type="submit" disabled={live !== null} className="button">
            Ask
          </button>
        </div>
      </form>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {suggestions.map(({ label, message, action }) => (
          <form key={label} action={formAction} onSubmit={submit}>
            {screen}
            <input type="hidden" name="message" value={message} />
            <input type="hidden" name="action" value={action} />
            <button
              type="submit"
              disabled={live !== null}
              className="button min-h-6 rounded-full px-2.5 text-xs font-normal text-muted"
            >
              {label}
            </button>
          </form>
        ))}
      </div>
    </div>
  );
}
