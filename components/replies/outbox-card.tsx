import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Time } from "@/components/ui/time";
import type { OutboxMail } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { canRelease, sendMark } from "@/lib/outbox/release-mail";
import { DeliveryBadge, DeliveryNotice } from "./delivery";
import { Letter } from "./letter";

type Props = { mail: OutboxMail; actions: Record<"release" | "hold", FormAction> | undefined };

export function OutboxCard({ mail, actions }: Props): ReactNode {
  const { id, ticketId, createdAt, sentAt, state, recipient, subject, body } = mail;
  return (
    <article className="card space-y-3 p-4">
      <p className="eyebrow">
        <DeliveryBadge delivery={mail} />
        <Time at={sentAt ?? createdAt} />
        <Link href={`/tickets/${ticketId}`} prefetch={false} className="link ml-auto">
          Open ticket
        </Link>
      </p>
      <DeliveryNotice delivery={mail} />
      <Letter to={recipient} subject={subject} body={body} />
      {actions && (
        <div className="flex flex-wrap gap-2 empty:hidden">
          {canRelease(mail) && (
            <ActionForm action={actions.release} fields={{ mailId: id, seen: sendMark(mail) }}>
              <Submit>{state === "held" || state === "queued" ? "Send now" : "Send again"}</Submit>
            </ActionForm>
          )}
          {state === "queued" && (
            <ActionForm action={actions.hold} fields={{ mailId: id }}>
              <Submit>Hold</Submit>
            </ActionForm>
          )}
        </div>
      )}
    </article>
  );
}
