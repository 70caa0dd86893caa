import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, Notice } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Message, Point, Reading, Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";

import type { LinkPolicy } from "@/lib/markdown/link-policy";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { LeftOutBadge, messageAnchor } from "./left-out";
import { anchorOf } from "./points";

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

/** The text, with a mark around each passage that a point cites. Passages that overlap share one mark. */
function withPassages(text: string, points: Point[]): ReactNode[] {
  const passages: { start: number; end: number; anchors: string[] }[] = [];
  for (const point of points.toSorted((a, b) => a.start - b.start)) {
    const last = passages.at(-1);
    if (last && point.start < last.end) {
      last.end = Math.max(last.end, point.end);
      last.anchors.push(anchorOf(point));
    } else passages.push({ start: point.start, end: point.end, anchors: [anchorOf(point)] });
  }
  const marked = passages.flatMap(({ start, end, anchors }, index) => [
    text.slice(passages[index - 1]?.end ?? 0, start),
    <mark key={start} className="rounded-sm bg-transparent text-inherit has-[:target]:bg-accent/25">
      {anchors.map((id) => (
        <span key={id} id={id} className="scroll-mt-32" />
      ))}
      {text.slice(start, end)}
    </mark>,
  ]);
  return [...marked, text.slice(passages.at(-1)?.end ?? 0)];
}

function Body({ text, points = [] }: { text: Untrusted; points?: Point[] }): ReactNode {
  return (
    <p className="leading-relaxed whitespace-pre-wrap">
      <bdi>{text.length > 0 ? withPassages(reveal(text), points) : "(no text)"}</bdi>
    </p>
  );
}

type MessageProps = { message: Message; points: Point[]; badge: ReactNode };

function CustomerMessage({ message, points, badge, ticket }: MessageProps & { ticket: Ticket }): ReactNode {
  const { kind, text, hiddenText, html, incomplete, attachments } = message;
  const label = (
    <>
      <span className="text-ink">
        <Text of={ticket.customerName ?? ticket.customerEmail} fallback="Unknown sender" />
      </span>
      <Time at={message.createdAt} />
      {kind !== "message" && <Badge>{KINDS[kind]}</Badge>}
      {badge}
    </>
  );
  return (
    <Outside label={label}>
      <Body text={text} points={points} />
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

/** Offsets count in the markdown's source, so the source takes its place while one of its passages is the target. */
function Reply({ message, points, badge, links }: MessageProps & { links: LinkPolicy }): ReactNode {
  return (
    <div className="group card space-y-2 px-3.5 py-3 wrap-anywhere">
      <p className="eyebrow">
        <span className="text-ink">Our reply</span>
        <Time at={message.createdAt} />
        {badge}
      </p>
      <div className="markdown mb-0 group-has-[:target]:hidden">{renderMarkdown(message.text, "person", links)}</div>
      {points.length > 0 && (
        <div className="hidden has-[:target]:block">
          <Body text={message.text} points={points} />
        </div>
      )}
    </div>
  );
}

type Props = { ticket: Ticket; thread: Message[]; links: LinkPolicy; reading: Reading | null | undefined };

export function Thread({ ticket, thread, links, reading }: Props): ReactNode {
  const omissions = new Map(reading?.leftOut.map((omission) => [omission.messageId, omission]));
  return (
    <ol aria-label="Thread" className="space-y-3">
      {thread.map((message) => {
        const points = reading?.points.filter(({ messageId }) => messageId === message.id) ?? [];
        const shared = { message, points, badge: <LeftOutBadge omission={omissions.get(message.id)} /> };
        return (
          <li key={message.id} id={messageAnchor(message.id)} className="scroll-mt-20">
            {message.author === "customer" ? (
              <CustomerMessage {...shared} ticket={ticket} />
            ) : (
              <Reply {...shared} links={links} />
            )}
          </li>
        );
      })}
    </ol>
  );
}
