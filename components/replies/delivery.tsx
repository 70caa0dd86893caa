import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, Notice, type Tone } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { DeliveryProblem, DeliveryState } from "@/db/schema";
import { TROUBLES } from "@/lib/mail-servers/troubles";
import type { Delivery } from "@/lib/outbox/load-deliveries";

const STATES: Record<DeliveryState, [label: string, tone: Tone, meaning?: string]> = {
  held: ["Held, not sent", "plain"],
  queued: ["Queued", "accent"],
  sending: ["Sending", "accent"],
  sent: ["Sent", "good"],
  failed: ["Not delivered", "bad"],
  bounced: ["Bounced", "bad", "A report came back that this mail was not delivered. It is in the ticket's thread."],
  unknown: [
    "May not have been sent",
    "warn",
    "Sending was cut off before the mail server confirmed it. The mail may have arrived, so sending it again could deliver it twice.",
  ],
};

const PROBLEMS: Record<DeliveryProblem, string> = {
  ...TROUBLES,
  deferred: "The mail server put this mail off.",
  rejected: "The mail server refused this mail.",
  bad_address: "Mail cannot be sent to this address exactly as it is written.",
  wrong_recipient: "The ticket's customer has changed, or this address is no longer a contact.",
};

type Props = { delivery: Delivery };

export function DeliveryBadge({ delivery: { state, problem, complainedAt } }: Props): ReactNode {
  const [label, tone] = state === "queued" && problem ? (["Delayed", "warn"] as const) : STATES[state];
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {complainedAt && <Badge tone="bad">Reported as spam</Badge>}
    </>
  );
}

/** Why a mail is late or undelivered. Nothing for one that is on its way, sent or held. */
export function DeliveryNotice({ delivery, children }: Props & { children?: ReactNode }): ReactNode {
  const { state, problem, answer, attempts, dueAt } = delivery;
  const [, tone, meaning] = STATES[state];
  const why = problem ? PROBLEMS[problem] : meaning;
  if (!why) return null;
  return (
    <Notice tone={state === "queued" ? "warn" : tone}>
      <p>
        {why} {attempts > 1 && `Tried ${attempts} times. `}
        {dueAt && (
          <>
            Next attempt <Time at={dueAt} />.{" "}
          </>
        )}
        {children}
      </p>
      {answer && (
        <Outside label="The mail server's answer">
          <p className="text-ink">
            <Text of={answer} />
          </p>
        </Outside>
      )}
    </Notice>
  );
}

export function OutboxLink({ delivery }: Props): ReactNode {
  return (
    <Link href={`/outbox?mail=${delivery.id}`} prefetch={false} className="underline">
      Open in the outbox
    </Link>
  );
}
