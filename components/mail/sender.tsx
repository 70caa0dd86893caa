import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { Message, SenderCheck, Ticket } from "@/db/schema";
import { KIND_LABELS } from "@/lib/mail/kinds";
import { headingOf } from "@/lib/mail/requester/heading";
import { isProof } from "@/lib/mail/senders/check-sender";

export const SENDER_CHECKS: Record<SenderCheck, string> = {
  dmarc: "Your receiver found that it passes DMARC for the sender's domain.",
  dkim: "Your receiver found a valid DKIM signature of the sender's domain.",
  spf: "Your receiver got it from a server that the sender's domain allows (SPF).",
  failed: "Your receiver found no proof that it comes from the sender's domain.",
  no_result: "Its topmost Authentication-Results header is missing, unreadable or not your receiver's.",
  no_receiver: "No receiver was set under Settings, Senders.",
  api: "It came by the API, which was not set to be trusted.",
  upload: "It was uploaded, and anyone can write a file.",
};

function Standing({ message: { senderCheck, confirmed } }: { message: Message }): ReactNode {
  if (!senderCheck) return confirmed && <Badge tone="good">Confirmed by staff</Badge>;
  const proved = isProof(senderCheck);
  const word = confirmed
    ? "Confirmed by staff"
    : senderCheck === "failed"
      ? "Failed authentication"
      : "Not authenticated";
  return (
    <span title={SENDER_CHECKS[senderCheck]}>
      <Badge tone={proved || confirmed ? "good" : senderCheck === "failed" ? "bad" : "plain"}>
        {proved ? `Authenticated by ${senderCheck.toUpperCase()}` : word}
      </Badge>
    </span>
  );
}

/** The address always stands beside the name, since a sender can take any name. */
export function Sender({ message, ticket }: { message: Message; ticket: Ticket }): ReactNode {
  const { name, email } = headingOf(message, ticket);
  return (
    <>
      {name && (
        <span className="text-ink">
          <Text of={name} />
        </span>
      )}
      <span className={name ? "font-normal" : "text-ink"}>
        <Text of={email} fallback="Unknown sender" />
      </span>
      <Time at={message.createdAt} />
      {message.kind !== "message" && <Badge>{KIND_LABELS[message.kind]}</Badge>}
      <Standing message={message} />
    </>
  );
}
