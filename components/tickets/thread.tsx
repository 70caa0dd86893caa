import type { ReactNode } from "react";
import { DeliveryBadge, DeliveryNotice, OutboxLink } from "@/components/replies/delivery";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Time } from "@/components/ui/time";
import type { Message, Point } from "@/db/schema";
import type { LinkPolicy } from "@/lib/markdown/link-policy";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { type Delivery, isUnderWay } from "@/lib/outbox/load-deliveries";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { CustomerMessage } from "./customer-message";
import { LeftOutBadge, messageAnchor } from "./left-out";
import { Body } from "./message-body";

type MessageProps = { message: Message; points: Point[]; badge: ReactNode };
type ReplyProps = MessageProps & { links: LinkPolicy; delivery: Delivery | undefined };

/** Offsets count in the markdown's source, so the source takes its place while one of its passages is the target. */
function Reply({ message, points, badge, links, delivery }: ReplyProps): ReactNode {
  return (
    <div className="group card space-y-2 px-3.5 py-3 wrap-anywhere">
      <p className="eyebrow">
        <span className="text-ink">Our reply{message.kind === "set_aside" && " to an earlier customer"}</span>
        <Time at={message.createdAt} />
        {delivery && <DeliveryBadge delivery={delivery} />}
        {badge}
      </p>
      {delivery && (
        <DeliveryNotice delivery={delivery}>
          <OutboxLink delivery={delivery} />
        </DeliveryNotice>
      )}
      <div className="markdown mb-0 group-has-[:target]:hidden">{renderMarkdown(message.text, "person", links)}</div>
      {points.length > 0 && (
        <div className="hidden has-[:target]:block">
          <Body text={message.text} points={points} />
        </div>
      )}
    </div>
  );
}

export function Thread({ view }: { view: TicketView }): ReactNode {
  const reading = view.digest?.reading;
  const omissions = new Map(reading?.leftOut.map((omission) => [omission.messageId, omission]));
  const deliveries = new Map(view.deliveries.map((delivery) => [delivery.messageId, delivery]));
  return (
    <ol aria-label="Thread" className="space-y-3">
      {view.thread.map((message) => {
        const points = reading?.points.filter(({ messageId }) => messageId === message.id) ?? [];
        const shared = { message, points, badge: <LeftOutBadge omission={omissions.get(message.id)} /> };
        return (
          <li key={message.id} id={messageAnchor(message.id)} className="scroll-mt-20">
            {message.author === "customer" ? (
              <CustomerMessage {...shared} view={view} />
            ) : (
              <Reply {...shared} links={view.workspace} delivery={deliveries.get(message.id)} />
            )}
          </li>
        );
      })}
      {view.deliveries.some(isUnderWay) && <AutoRefresh />}
    </ol>
  );
}
