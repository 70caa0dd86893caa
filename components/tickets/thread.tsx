import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, Notice } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Message, Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";

import type { LinkPolicy } from "@/lib/markdown/link-policy";
import { renderMarkdown } from "@/lib/markdown/render-markdown";

const KINDS = { auto_reply: "Automatic reply", bounce: "Bounce", complaint: "Spam complaint" } as const;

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

function Body({ text }: { text: Untrusted }): ReactNode {
  return (
    <p className="leading-relaxed whitespace-pre-wrap">
      <Text of={text} fallback="(no text)" />
    </p>
  );
}

function CustomerMessage({ message, ticket }: { message: Message; ticket: Ticket }): ReactNode {
  const { kind, text, hiddenText, html, incomplete, attachments } = message;
  const label = (
    <>
      <span className="text-ink">
        <Text of={ticket.customerName ?? ticket.customerEmail} fallback="Unknown sender" />
      </span>
      <Time at={message.createdAt} />
      {kind !== "message" && <Badge>{KINDS[kind]}</Badge>}
    </>
  );
  return (
    <Outside label={label}>
      <Body text={text} />
      {incomplete && <Notice tone="warn">Part of this mail could not be read. Its source is stored.</Notice>}
      {attachments.map(({ filename, size }, index) => (
        <p key={index} className="eyebrow">
          <Paperclip size={12} />
          <Text of={filename} /> ({Math.ceil(size / 1024)} KB, not read)
        </p>
      ))}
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

export function Thread({ ticket, thread, links }: { ticket: Ticket; thread: Message[]; links: LinkPolicy }): ReactNode {
  return (
    <ol aria-label="Thread" className="space-y-3">
      {thread.map((message) => (
        <li key={message.id}>
          {message.author === "customer" ? (
            <CustomerMessage message={message} ticket={ticket} />
          ) : (
            <div className="card space-y-2 px-3.5 py-3 wrap-anywhere">
              <p className="eyebrow">
                <span className="text-ink">Our reply</span>
                <Time at={message.createdAt} />
              </p>
              <div className="markdown">{renderMarkdown(message.text, "person", links)}</div>
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}
