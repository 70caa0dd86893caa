import Link from "next/link";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Badge, Notice } from "@/components/ui/notice";
import { TROUBLES } from "@/lib/mail-servers/troubles";
import type { SmtpView } from "@/lib/mail-servers/view-settings";
import { AccountFields } from "./account-fields";
import { type ServerActions, ServerCard } from "./server-card";

type Props = { smtp: SmtpView | undefined; heldCount: number; workspaceName: string; actions: ServerActions };

export function SmtpCard({ smtp, heldCount, workspaceName, actions }: Props): ReactNode {
  const fields = (
    <>
      <AccountFields protocol="smtp" stored={smtp} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="From address"
          name="fromAddress"
          required
          defaultValue={smtp?.fromAddress}
          hint="Answers and bounces go here, so use the mailbox's address."
        />
        <Field label="From name" name="fromName" defaultValue={smtp?.fromName ?? workspaceName} />
      </div>
    </>
  );
  return (
    <ServerCard
      title="Mail out"
      badge={smtp && <Badge tone={smtp.trouble ? "bad" : "good"}>{smtp.trouble ? "Failing" : "Connected"}</Badge>}
      server={smtp}
      facts={smtp && { From: `${smtp.fromName} <${smtp.fromAddress}>` }}
      warning="The password is erased. Queued mail and new mail are held in the outbox until a person sends them."
      {...{ fields, actions }}
    >
      {!smtp && <p className="text-muted">Without an SMTP server, replies and forwards stay in the outbox.</p>}
      {smtp?.trouble && <Notice tone="bad">{TROUBLES[smtp.trouble]}</Notice>}
      {heldCount > 0 && (
        <Notice tone="plain">
          <Link href="/outbox?show=held" prefetch={false} className="link">
            Held in the outbox: {heldCount.toLocaleString("en")}
          </Link>
          . Connecting a server does not send held mail. A person sends each one from there.
        </Notice>
      )}
    </ServerCard>
  );
}
