import type { ReactNode } from "react";
import type { Point } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { bare } from "@/lib/mail/quotes/header-block";
import { type Part, splitQuotes } from "@/lib/mail/quotes/split-quotes";
import { anchorOf } from "./points";

const PREVIEW_CHARS = 120;

const within = (part: Part, points: Point[]): Point[] =>
  points.filter(({ start, end }) => start < part.end && end > part.start);

/** A part of the text, with a mark around each passage that a point cites. Passages that overlap share one mark. */
function withPassages(text: string, part: Part, points: Point[]): ReactNode[] {
  const passages: { start: number; end: number; anchors: string[] }[] = [];
  for (const point of within(part, points).toSorted((a, b) => a.start - b.start)) {
    const last = passages.at(-1);
    const [start, end] = [Math.max(point.start, part.start), Math.min(point.end, part.end)];
    const anchors = start === point.start ? [anchorOf(point)] : [];
    if (last && start < last.end) {
      last.end = Math.max(last.end, end);
      last.anchors.push(...anchors);
    } else passages.push({ start, end, anchors });
  }
  const marked = passages.flatMap(({ start, end, anchors }, index) => [
    text.slice(passages[index - 1]?.end ?? part.start, start),
    <mark key={start} className="rounded-sm bg-transparent text-inherit has-[:target]:bg-accent/25">
      {anchors.map((id) => (
        <span key={id} id={id} className="scroll-mt-32" />
      ))}
      {text.slice(start, end)}
    </mark>,
  ]);
  return [...marked, text.slice(passages.at(-1)?.end ?? part.start, part.end).trimEnd()];
}

type PartProps = { text: string; part: Part; points: Point[] };

function Words({ text, part, points }: PartProps): ReactNode {
  return (
    <p className="leading-relaxed whitespace-pre-wrap">
      <bdi>{text ? withPassages(text, part, points) : "(no text)"}</bdi>
    </p>
  );
}

/** A quote that the summary cites starts open, since not every browser opens one for a link. */
function Quote({ text, part, points }: PartProps): ReactNode {
  const lines = text.slice(part.start, part.end).trim().split("\n");
  const preview = bare(lines.find((line) => /\p{L}/u.test(line))).slice(0, PREVIEW_CHARS);
  return (
    <details open={within(part, points).length > 0} className="group/quote border-l-2 pl-2.5 text-muted">
      <summary className="truncate text-xs">
        Quoted, {lines.length === 1 ? "1 line" : `${lines.length.toLocaleString("en")} lines`}
        <bdi className="ml-2 italic group-open/quote:hidden">{preview}</bdi>
      </summary>
      <Words text={text} part={part} points={points} />
    </details>
  );
}

type Props = { text: Untrusted; points?: Point[]; foldQuotes?: boolean };

export function Body({ text: untrusted, points = [], foldQuotes = false }: Props): ReactNode {
  const text = reveal(untrusted);
  const parts = foldQuotes ? splitQuotes(text) : [{ start: 0, end: text.length, quoted: false }];
  return parts.map((part) => {
    const Shown = part.quoted ? Quote : Words;
    return <Shown key={part.start} text={text} part={part} points={points} />;
  });
}
