import Link from "next/link";
import type { ReactNode } from "react";
import { Attachments } from "@/components/attachments/attachments";
import { Sender } from "@/components/mail/sender";
import { Notice } from "@/components/ui/notice";
import { Outside } from "@/components/ui/outside";
import type { Message, Point } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { isAutomatic } from "@/lib/mail/kinds";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { Body } from "./message-body";

/** The HTML is already clean. The empty sandbox and the frame's own policy hold even if it were not. */
function MailFrame({ html }: { html: Untrusted }): ReactNode {
  const head = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><meta name="color-scheme" content="light dark">`;
  return (
    <iframe
      title="Formatted mail"
      sandbox=""
      loading="lazy"
      srcDoc={head + reveal(html)}
      className="mt-2 h-80 w-full rounded-md border bg-page"
    />
  );
}

const APART: Partial<Record<Message["kind"], string>> = {
  contact_answer: "For staff only. It is not summarized, and no draft is written from it.",
  set_aside: "Not from this ticket's customer. It is not summarized, and no draft is written from it.",
};

type Props = { view: TicketView; message: Message; points: Point[]; badge: ReactNode };

export function CustomerMessage({ view, message, points, badge }: Props): ReactNode {
  const { kind, text, hiddenText, html, incomplete, rawMailId, claim } = message;
  const label = (
    <>
      <Sender message={message} ticket={view.ticket} />
      {badge}
      {rawMailId && (
        <Link href={`/messages/${message.id}`} prefetch={false} className="ml-auto font-normal hover:underline">
          {isAutomatic(message) ? "Source, or not automatic?" : "Source"}
        </Link>
      )}
    </>
  );
  return (
    <Outside label={label}>
      {APART[kind] && <p className="text-xs text-muted">{APART[kind]}</p>}
      <Body text={text} points={points} foldQuotes={claim?.via !== "forward"} />
      {incomplete && <Notice tone="warn">Part of this mail could not be read. Its source is stored.</Notice>}
      <Attachments view={view} message={message} />
      {hiddenText && (
        <Notice tone="bad">
          <details>
            <summary>Show hidden text, which was kept from the reader</summary>
            <div className="mt-2 font-mono text-xs">
              <Body text={hiddenText} />
            </div>
          </details>
        </Notice>
      )}
      {html && (
        <details>
          <summary className="text-xs text-muted">Show formatted</summary>
          <MailFrame html={html} />
        </details>
      )}
    </Outside>
  );
}
