import type { ReactNode } from "react";
import { Attachments } from "@/components/attachments/attachments";
import { Badge, Notice } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Message, Point } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { KIND_LABELS } from "@/lib/mail/kind-labels";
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

type Props = { view: TicketView; message: Message; points: Point[]; badge: ReactNode };

export function CustomerMessage({ view, message, points, badge }: Props): ReactNode {
  const { ticket } = view;
  const { kind, text, hiddenText, html, incomplete } = message;
  const label = (
    <>
      <span className="text-ink">
        <Text of={ticket.customerName ?? ticket.customerEmail} fallback="Unknown sender" />
      </span>
      <Time at={message.createdAt} />
      {kind !== "message" && <Badge>{KIND_LABELS[kind]}</Badge>}
      {badge}
    </>
  );
  return (
    <Outside label={label}>
      <Body text={text} points={points} />
      {incomplete && <Notice tone="warn">Part of this mail could not be read. Its source is stored.</Notice>}
      <Attachments view={view} message={message} />
      {hiddenText && (
        <Notice tone="bad">
          <details>
            <summary>This mail holds hidden text, which was kept from the reader</summary>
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
