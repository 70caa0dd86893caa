import { Fragment, type ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { Point } from "@/db/schema";
import { POINT_KINDS, type PointKind } from "@/db/vocabulary";

const LABELS: Record<PointKind, string> = {
  wants: "Wants",
  problem: "Problem",
  tried: "Tried",
  promised: "Promised",
  deadline: "Deadline",
  question: "Asks",
};

/** With a `position`, the passage is in that attachment of the message. */
type Placed = Point & { position?: number };

/** The id of a point's passage in the thread. */
export const anchorOf = ({ kind, messageId, position, start }: Placed): string =>
  [kind, messageId, position, start].filter((part) => part !== undefined).join("-");

function Passage({ point, page }: { point: Placed; page: string }): ReactNode {
  const { kind, text, from, due, position } = point;
  return (
    <dd className="col-start-2 flex flex-wrap items-baseline gap-x-1.5 gap-y-1">
      <a
        href={`${page}#${anchorOf(point)}`}
        className="underline decoration-outside-line decoration-dotted underline-offset-4 hover:decoration-solid"
      >
        “<Text of={text} />”
      </a>
      {from === "support" && <Badge tone="good">In our reply</Badge>}
      {from === "customer" && kind === "promised" && <Badge tone="warn">Customer's claim only</Badge>}
      {position !== undefined && <Badge>In an attachment</Badge>}
      {due && <Badge>Due {due}</Badge>}
    </dd>
  );
}

/** `page` is the ticket's address, where the points are shown away from its thread. */
export function Points({ points, page = "" }: { points: Placed[]; page?: string }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1.5">
      {POINT_KINDS.map((kind) => {
        const ofKind = points.filter((point) => point.kind === kind);
        return (
          <Fragment key={kind}>
            {ofKind.length > 0 && <dt className="text-xs font-medium text-muted">{LABELS[kind]}</dt>}
            {ofKind.map((point) => (
              <Passage key={anchorOf(point)} point={point} page={page} />
            ))}
          </Fragment>
        );
      })}
    </dl>
  );
}
