import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Text } from "@/components/ui/outside";
import type { OrderLine, Proposal, RefundPayload, Rules, Ticket } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { denominationOf, formatMoney, toDecimal } from "@/lib/money/money";
import type { OrderWithBalance } from "@/lib/orders/load-orders";
import { excludedLines } from "@/lib/refunds/excluded-products";
import { RefundFields } from "./refund-fields";

type Props = {
  action: FormAction;
  ticket: Ticket;
  order: OrderWithBalance;
  rules: Rules;
  replaces?: Proposal<RefundPayload>;
};

function describePrices({ quantity, unitPrice, paid }: OrderLine, currency: string): string {
  const money = (amount: number): string => formatMoney({ amount, currency });
  if (paid % quantity === 0)
    return `List ${money(unitPrice)}, paid ${money(paid / quantity)}${quantity > 1 ? " each" : ""}`;
  return `List ${money(unitPrice)} each, paid ${money(paid)} for ${quantity}`;
}

/** A person chooses lines and quantities. The server prices them. */
export function RefundEditor({ action, ticket, order, rules, replaces }: Props): ReactNode {
  const { balance, currency } = order;
  const before = replaces?.payload;
  const excludedOnes = excludedLines(balance.lines, rules);
  const lines = balance.lines.map((line) => {
    const { key, title, quantityLeft, amountLeft } = line;
    const excluded = excludedOnes.includes(line);
    const prices = `${describePrices(line, currency)}${excluded ? ". Not refundable" : ""}`;
    return { key, title: <Text of={title} />, prices, quantityLeft, amountLeft, excluded };
  });
  const quantities = lines.map(({ key, quantityLeft }) => {
    const chosen = before?.lines.find((line) => line.key === key)?.quantity ?? 0;
    return [key, String(Math.min(quantityLeft, chosen))];
  });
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
      <RefundFields
        balance={{ left: balance.left, shippingLeft: balance.shippingLeft, lines }}
        unit={denominationOf(currency)}
        initial={{
          quantities: Object.fromEntries(quantities),
          shipping: Boolean(before?.shipping),
          goodwill: before?.goodwill ? toDecimal({ amount: before.goodwill, currency }) : "",
        }}
      />
      <Submit>{replaces ? "Replace proposal" : "Propose refund"}</Submit>
    </ActionForm>
  );
}
