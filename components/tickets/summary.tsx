import type { ReactNode } from "react";
import { FilesLeftOut } from "@/components/attachments/files-left-out";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Badge, Notice } from "@/components/ui/notice";
import { Outside, Quotes, Text } from "@/components/ui/outside";
import { awaitsReading } from "@/lib/attachments/load-files";
import type { FormAction } from "@/lib/http/action-result";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { LeftOut } from "./left-out";
import { Points } from "./points";

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });
const MOODS = { pleased: "Pleased", unhappy: "Unhappy", angry: "Angry" } as const;

/** `readAgain` is left out for a person who may not start a reading. */
export function Summary({ view, readAgain }: { view: TicketView; readAgain: FormAction | undefined }): ReactNode {
  const { ticket, thread, files, digest, digestIsCurrent, workspace } = view;
  const filesWait = files.some(awaitsReading);
  const retry = (label: string): ReactNode =>
    readAgain && (
      <ActionForm action={readAgain} fields={{ ticketId: ticket.id }}>
        <Submit busy="Reading…" className="text-ink">
          {label}
        </Submit>
      </ActionForm>
    );

  if (!digest || digest.revision < ticket.revision) {
    return (
      <Notice tone="plain">
        <p className="animate-pulse">Reading the thread{filesWait && " and its attachments"}…</p>
        <AutoRefresh />
      </Notice>
    );
  }
  if (!digest.reading) {
    return (
      <Notice tone="bad">
        <p>No summary. {digest.failure} The mail is safe, and you can refund and reply by hand.</p>
        {retry("Try again")}
      </Notice>
    );
  }

  const { summary, quotes, openQuestions, sentiment, language, partial, leftOut } = digest.reading;
  const points = [...digest.reading.points, ...digest.reading.filePoints];
  const reader = digest.model === "builtin" ? "the built-in reader (rules, no language model)" : digest.model;
  const cost = digest.tokens > 0 ? `, ${digest.tokens.toLocaleString("en")} tokens` : "";
  return (
    <section aria-label="Summary" className="space-y-2">
      <Outside
        label={
          <>
            <span className="grow">
              Summary by {reader}
              {cost}. It may be wrong.
            </span>
            {sentiment !== "neutral" && (
              <Badge tone={sentiment === "angry" ? "bad" : "plain"}>{MOODS[sentiment]}</Badge>
            )}
            {language && <Badge>{LANGUAGE_NAMES.of(language)}</Badge>}
          </>
        }
      >
        <div className="markdown">{renderMarkdown(summary, "model", workspace)}</div>
        {points.length > 0 ? <Points points={points} /> : <Quotes quotes={quotes} />}
        {openQuestions.length > 0 && (
          <ul aria-label="Open questions" className="list-disc pl-5">
            {openQuestions.map((question, index) => (
              <li key={index}>
                <Text of={question} />
              </li>
            ))}
          </ul>
        )}
      </Outside>
      {partial && <LeftOut leftOut={leftOut} thread={thread} />}
      <FilesLeftOut files={files} reading={digest.reading} retry={retry("Try them again")} />
      {!digestIsCurrent && (
        <Notice tone="plain">
          <p>
            {filesWait
              ? "This summary was made without the attachments."
              : "This customer's orders have changed since the summary was made."}
          </p>
          {retry("Read again")}
        </Notice>
      )}
    </section>
  );
}
