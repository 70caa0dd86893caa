import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Facts } from "@/components/ui/facts";
import { Badge, Notice } from "@/components/ui/notice";
import { Disclosure } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import type { FormAction } from "@/lib/http/action-result";
import type { Connection } from "@/lib/payments/accounts";
import { ConnectionTrouble } from "./connection-trouble";
import { CredentialsForm } from "./credentials-form";

type Props = { connection: Connection; actions: Record<"connect" | "test" | "disconnect", FormAction> };

export function ConnectionCard({ connection, actions }: Props): ReactNode {
  const { stripeId, live, trouble, reconciledAt, webhookAcceptedAt: accepted, webhookRefusedAt: refused } = connection;
  const facts = {
    Account: stripeId,
    "Last webhook": accepted ? <Time at={accepted} /> : "None yet",
    "Last reconciled": reconciledAt ? <Time at={reconciledAt} /> : "Not yet",
  };
  return (
    <section className="card space-y-4 p-5">
      <h2 className="flex items-center gap-2 font-semibold">
        Refunds are paid through Stripe <Badge tone={live ? "good" : "warn"}>{live ? "Live" : "Test mode"}</Badge>
      </h2>
      <Facts facts={facts} />
      <ConnectionTrouble trouble={trouble} />
      {refused && (!accepted || refused > accepted) && (
        <Notice tone="warn">
          A webhook was refused <Time at={refused} />. If Stripe sent it, the signing secret here is wrong.
        </Notice>
      )}
      <div className="flex flex-wrap items-start gap-2">
        <ActionForm action={actions.test}>
          <Submit busy="Testing…">Test connection</Submit>
        </ActionForm>
        <Disclosure label="Replace credentials">
          <CredentialsForm action={actions.connect}>Replace</CredentialsForm>
        </Disclosure>
        <Disclosure label="Disconnect">
          <ActionForm action={actions.disconnect}>
            <p>
              The credentials are erased, open refund proposals are voided, and refunds not yet sent are cancelled. One
              that Stripe may already have stays reserved until you connect this account again. New refunds go to the
              ledger, which moves no money.
            </p>
            <Submit>Disconnect Stripe</Submit>
          </ActionForm>
        </Disclosure>
      </div>
    </section>
  );
}
