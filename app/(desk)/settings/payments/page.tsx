import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ConnectionCard } from "@/components/payments/connection-card";
import { CredentialsForm } from "@/components/payments/credentials-form";
import { Empty } from "@/components/ui/page";
import { requirePerson } from "@/lib/http/page";
import { viewConnection } from "@/lib/payments/accounts";
import { EVENT_TYPES } from "@/lib/payments/events";
import { webhookAddress } from "@/lib/payments/receive-webhook";
import { connectPayments, disconnectPayments, testPayments } from "./actions";

export const metadata: Metadata = { title: "Payments" };

const ACTIONS = { connect: connectPayments, test: testPayments, disconnect: disconnectPayments };

export default async function PaymentsPage(): Promise<ReactNode> {
  const admin = await requirePerson("workspace:manage");
  if (admin.sandbox) {
    return (
      <Empty title="Payments are simulated here">
        A demo sandbox refunds through the built-in ledger, and cannot connect Stripe.
      </Empty>
    );
  }
  const connection = await viewConnection(admin);
  return (
    <>
      {connection ? (
        <ConnectionCard connection={connection} actions={ACTIONS} />
      ) : (
        <section className="card space-y-4 p-5">
          <h2 className="font-semibold">Refunds go to the built-in ledger</h2>
          <p className="text-muted">
            The ledger moves no money. With Stripe connected, an approved refund is paid to the order's Stripe payment,
            and an order paid any other way cannot be refunded here. Connecting voids open refund proposals.
          </p>
          <CredentialsForm action={connectPayments}>Connect Stripe</CredentialsForm>
        </section>
      )}
      <section className="card space-y-3 p-5">
        <h2 className="font-semibold">Webhook</h2>
        <p className="text-muted">In Stripe, add a webhook endpoint with this address:</p>
        <code className="block rounded-md bg-sunken px-3 py-2 text-xs wrap-anywhere select-all">
          {webhookAddress(admin.workspaceId)}
        </code>
        <p className="text-muted">Send it these events. Reconciliation makes up for missed ones every 15 minutes.</p>
        <ul className="gap-x-4 font-mono text-xs leading-5 sm:columns-2">
          {EVENT_TYPES.map((type) => (
            <li key={type}>{type}</li>
          ))}
        </ul>
      </section>
    </>
  );
}
