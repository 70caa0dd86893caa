import type { ReactNode } from "react";
import type { Point } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { anchorOf } from "./points";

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

export function Body({ text, points = [] }: { text: Untrusted; points?: Point[] }): ReactNode {
  return (
    <p className="leading-relaxed whitespace-pre-wrap">
      <bdi>{text.length > 0 ? withPassages(reveal(text), points) : "(no text)"}</bdi>
    </p>
  );
}
