import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox, Field } from "@/components/ui/field";
import { Text } from "@/components/ui/outside";
import type { Proposal, RefundPayload, Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { formatMoney, toDecimal } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";

type Props = { action: FormAction; ticket: Ticket; order: OrderWithBalance; replaces?: Proposal<RefundPayload> };

/** A person chooses lines and quantities. The server prices them. */
export function RefundEditor({ action, ticket, order, replaces }: Props): ReactNode {
  const { balance, currency } = order;
  const before = replaces?.payload;
  return (
    <ActionForm
      action={action}
      fields={{
        ticketId: ticket.id,
        orderId: order.id,
        replaces: replaces?.id,
        seenRevision: replaces?.ticketRevision ?? ticket.revision,
      }}
    >
      {balance.lines.map(({ key, title, quantityLeft }) => (
        <label key={key} className="flex items-center gap-2">
          <span className="min-w-0 grow wrap-anywhere">
            <Text of={title} />
          </span>
          <input
            type="number"
            name={`quantities.${key}`}
            min={0}
            max={quantityLeft}
            defaultValue={Math.min(quantityLeft, before?.lines.find((line) => line.key === key)?.quantity ?? 0)}
            disabled={quantityLeft === 0}
            className="input w-16 shrink-0"
          />
          <span className="shrink-0 text-xs text-muted">of {quantityLeft}</span>
        </label>
      ))}
      {balance.shippingLeft > 0 && (
        <Checkbox name="shipping" defaultChecked={Boolean(before?.shipping)}>
          Shipping ({formatMoney({ amount: balance.shippingLeft, currency })})
        </Checkbox>
      )}
      <Field
        label={`Goodwill (${currency})`}
        name="goodwill"
        inputMode="decimal"
        defaultValue={before?.goodwill ? toDecimal({ amount: before.goodwill, currency }) : ""}
        hint={`An amount beyond any items. ${formatMoney({ amount: balance.left, currency })} is left on the order.`}
      />
      <Submit>{replaces ? "Replace proposal" : "Propose refund"}</Submit>
    </ActionForm>
  );
}
