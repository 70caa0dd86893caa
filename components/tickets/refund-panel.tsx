import type { ReactNode } from "react";
import { ApprovalCard, type CardActions } from "@/components/approvals/approval-card";
import { RefundEditor } from "@/components/approvals/refund-editor";
import { CustomerOrder } from "@/components/orders/customer-order";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/page";
import type { FormAction } from "@/lib/http/action-result";
import { isReleased } from "@/lib/refunds/statuses";
import type { TicketView } from "@/lib/tickets/view-ticket";

type Props = { view: TicketView; actions: (CardActions & { prepare: FormAction }) | undefined };

export function RefundPanel({ view: { ticket, cards, orders, digest, workspace }, actions }: Props): ReactNode {
  const asksForRefund = digest?.reading?.intent === "refund_request";
  const handled = cards.some(
    ({ proposal, state }) =>
      proposal.status === "pending" ||
      (state.is === "approved" && !isReleased(state.refund) && proposal.ticketRevision === ticket.revision),
  );
  return (
    <>
      {actions && asksForRefund && !handled && (
        <ActionForm action={actions.prepare} fields={{ ticketId: ticket.id }} className="card space-y-3 p-4">
          <p className="text-muted">The amount comes from the order, and nothing is paid until a person approves it.</p>
          <Submit primary busy="Preparing…" className="w-full">
            Prepare refund
          </Submit>
        </ActionForm>
      )}
      {cards.map((card) => (
        <ApprovalCard key={card.proposal.id} card={card} actions={actions} />
      ))}

      <h2 className="eyebrow pt-2">This customer's orders</h2>
      {orders.length === 0 && <p className="text-muted">No order is under this address.</p>}
      {orders.map((order) => (
        <CustomerOrder key={order.id} order={order}>
          {actions && order.balance.left > 0 && (
            // The key closes the editor once it has made a proposal.
            <Disclosure key={cards.length} label="Refund by hand">
              <RefundEditor action={actions.edit} ticket={ticket} order={order} rules={workspace.rules} />
            </Disclosure>
          )}
        </CustomerOrder>
      ))}
    </>
  );
}
