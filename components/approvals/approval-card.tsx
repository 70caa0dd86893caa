import { ShieldCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { AmountRow } from "@/components/orders/amount-row";
import { CustomerLink, OrderLink } from "@/components/orders/links";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Badge } from "@/components/ui/notice";
import { Outside, Quotes, Text } from "@/components/ui/outside";
import { Disclosure } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import type { RefundCard } from "@/lib/approvals/refund-cards";
import { titleOf } from "@/lib/approvals/title";
import type { FormAction } from "@/lib/http/action-result";
import { formatMoney } from "@/lib/money/money";
import { describeProvider } from "@/lib/payments/provider";
import { isoDate } from "@/lib/runtime/time";
import { ApproveForm } from "./approve-form";
import { CardBadge, CardStatus } from "./card-status";
import { PolicyChecks } from "./policy-checks";
import { ReceiptCheck } from "./receipt-check";
import { RefundEditor } from "./refund-editor";

export type CardActions = { approve: FormAction; decline: FormAction; edit: FormAction };

function EarlierRefunds({ card: { proposal, order, earlier } }: { card: RefundCard }): ReactNode {
  const { total, left } = proposal.payload.order;
  if (left === total && earlier.orders.length === 0)
    return proposal.status === "pending" ? "None" : "None on this order";
  return (
    <ul>
      {left < total && <li>{formatMoney({ amount: total - left, currency: order.currency })} on this order</li>}
      {earlier.orders.map((other) => (
        <li key={other.id}>
          {formatMoney({ amount: other.total - other.balance.left, currency: other.currency })} on{" "}
          <OrderLink order={other} />, placed {isoDate(other.placedAt)}
        </li>
      ))}
      {earlier.more > 0 && (
        <li>
          <CustomerLink via={order}>And on {earlier.more} more</CustomerLink>
        </li>
      )}
    </ul>
  );
}

function CheckedFacts({ card }: { card: RefundCard }): ReactNode {
  const { proposal, order } = card;
  const { lines, shipping, goodwill, deducted, currency, order: proposedOn } = proposal.payload;
  const money = (amount: number): string => formatMoney({ amount, currency });
  const facts = {
    Customer: <CustomerLink via={order}>{order.email}</CustomerLink>,
    "Pays to": `The original payment${order.paymentReference ? ` (${order.paymentReference})` : ""}`,
    Provider: describeProvider(proposal.payload.account),
    Order: `${money(proposedOn.total)}, placed ${isoDate(order.placedAt)}`,
    "Earlier refunds": <EarlierRefunds card={card} />,
  };
  return (
    <div className="space-y-2">
      <p className="eyebrow text-good">
        <ShieldCheck size={14} />
        From your order records
      </p>
      <div className="space-y-1">
        {lines.map(({ key, quantity, amount }) => (
          <AmountRow key={key} amount={amount} currency={currency}>
            {quantity} × <Text of={proposedOn.lines.find((line) => line.key === key)?.title ?? null} />
          </AmountRow>
        ))}
        {shipping > 0 && (
          <AmountRow amount={shipping} currency={currency}>
            Shipping
          </AmountRow>
        )}
        {goodwill > 0 && (
          <AmountRow amount={goodwill} currency={currency}>
            Goodwill
          </AmountRow>
        )}
        {deducted > 0 && (
          <p className="text-xs text-muted">Cut by {money(deducted)}, because earlier refunds left only this much.</p>
        )}
      </div>
      <dl className="space-y-1 border-t pt-2 text-xs">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name} className="flex gap-3">
            <dt className="w-24 shrink-0 text-muted">{name}</dt>
            <dd className="min-w-0 wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function CustomersWords({ card }: { card: RefundCard }): ReactNode {
  const { ticket, reading } = card;
  return (
    <Outside label="The customer's words. Not checked.">
      <Link href={`/tickets/${ticket.id}`} prefetch={false} className="block font-medium hover:underline">
        <Text of={ticket.subject} fallback="(no subject)" />
      </Link>
      {ticket.hasHiddenText && (
        <p>
          <Badge tone="bad">The mail holds hidden text</Badge>
        </p>
      )}
      <Quotes quotes={reading?.quotes ?? []} />
      {reading?.claimedAmount && (
        <p>
          Amount claimed: <Text of={reading.claimedAmount} />
        </p>
      )}
      {reading?.receipts.map((receipt, index) => (
        <ReceiptCheck key={index} receipt={receipt} card={card} />
      ))}
    </Outside>
  );
}

function Decisions({ card, actions }: { card: RefundCard; actions: CardActions }): ReactNode {
  const { proposal, ticket, order, rules, state } = card;
  return (
    <>
      {state.is === "open" && !state.objection && (
        <ApproveForm action={actions.approve} proposal={proposal} ticket={ticket}>
          Approve refund of {formatMoney(proposal.payload)}
        </ApproveForm>
      )}
      <div className="flex flex-wrap gap-2">
        <Disclosure label={state.is === "open" ? "Edit" : "Propose again"}>
          <RefundEditor action={actions.edit} ticket={ticket} order={order} rules={rules} replaces={proposal} />
        </Disclosure>
        <Disclosure label="Decline">
          <ActionForm action={actions.decline} fields={{ proposalId: proposal.id }}>
            <Field
              label="Reason"
              name="reason"
              required
              maxLength={500}
              hint="For your team. The customer does not see it."
            />
            <Submit>Decline refund</Submit>
          </ActionForm>
        </Disclosure>
      </div>
    </>
  );
}

/** Checked facts first, the customer's words apart. `actions` is left out for a person who may only look. */
export function ApprovalCard({ card, actions }: { card: RefundCard; actions: CardActions | undefined }): ReactNode {
  const { proposal, requester, state } = card;
  const title = titleOf(proposal.payload);
  const pending = proposal.status === "pending";
  return (
    <article
      id={proposal.id}
      aria-label={title}
      className={`card space-y-3 p-4 ${state.is === "open" ? "border-accent/40 shadow-sm" : ""}`}
    >
      <header className="space-y-0.5">
        <div className="flex flex-wrap items-center justify-between gap-x-2">
          <h2 className="text-[15px] font-semibold">{title}</h2>
          <CardBadge card={card} />
        </div>
        <p className="text-xs text-muted">
          Proposed by {requester} <Time at={proposal.createdAt} />
          {state.is === "open" && (
            <>
              {" "}
              · expires <Time at={proposal.expiresAt} />
            </>
          )}
        </p>
      </header>
      {state.is !== "voided" && <CheckedFacts card={card} />}
      {pending && <CustomersWords card={card} />}
      <CardStatus card={card} />
      {state.is === "open" && <PolicyChecks policy={state.policy} requester={requester} />}
      {pending && actions && <Decisions card={card} actions={actions} />}
    </article>
  );
}
