import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AssistantPanel } from "@/components/assistant/assistant-panel";
import { Watch } from "@/components/live/watch";
import { ForwardBox } from "@/components/replies/forward-box";
import { ReplyBox } from "@/components/replies/reply-box";
import { JustReplied } from "@/components/tickets/just-replied";
import { Notes } from "@/components/tickets/notes";
import { RefundPanel } from "@/components/tickets/refund-panel";
import { RelatedTickets } from "@/components/tickets/related-tickets";
import { Summary } from "@/components/tickets/summary";
import { Thread } from "@/components/tickets/thread";
import { Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { PageHeader } from "@/components/ui/page";
import { ToastOnRise } from "@/components/ui/toaster";
import { viewConversation } from "@/lib/assistant/planner/view-runs";
import { can } from "@/lib/auth/permissions";
import { orNotFound, requirePerson, type SearchProps } from "@/lib/http/page";
import { rowId } from "@/lib/runtime/inputs";
import { viewTicketDesk } from "@/lib/tickets/view-desk";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { approve, decline, edit, prepare } from "../../approvals/actions";
import { ask, clear } from "../../assistant/actions";
import { merge } from "../../inbox/actions";
import { readAgain, reviewReply } from "../actions";
import { removeNote, reviewForward, writeNote } from "./actions";
import { Requester } from "./requester";
import { Toolbar } from "./toolbar";

export const metadata: Metadata = { title: "Ticket" };

export default async function TicketPage({
  params,
  searchParams,
}: SearchProps & { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const id = rowId.parse((await params).id);
  const desk = await viewTicketDesk(person, id).catch(orNotFound);
  if (desk.ticketId !== id) redirect(`/tickets/${desk.ticketId}`);
  const [view, runs] = await Promise.all([viewTicket(person, id), viewConversation(person, id)]);
  const { ticket } = view;
  const automatic = ticket.status === "automatic";
  const mayTriage = can(person, "ticket:triage");
  return (
    <>
      <PageHeader title={<Text of={ticket.subject} fallback="(no subject)" />}>
        <Requester view={view} person={person} />
      </PageHeader>
      <Toolbar ticket={ticket} choices={desk.choices} editable={mayTriage} />
      <div className="grid grow grid-cols-1 lg:grid-cols-[minmax(0,1fr)_26rem] lg:grid-rows-[auto_1fr]">
        <div className="mx-auto w-full max-w-3xl space-y-5 p-5">
          {"duplicate" in (await searchParams) && (
            <Notice tone="plain">That mail was already here. This is its ticket.</Notice>
          )}
          {automatic ? (
            <Notice tone="plain">A machine sent this mail, so it is not summarized or answered.</Notice>
          ) : (
            <Summary view={view} readAgain={can(person, "ticket:digest") ? readAgain : undefined} />
          )}
          <Thread view={view} />
          <Notes
            view={view}
            person={person}
            actions={can(person, "note:write") ? { writeNote, removeNote } : undefined}
          />
        </div>
        <aside
          aria-label="Assistant, refunds and orders"
          className="space-y-3 bg-sunken p-4 max-lg:border-y lg:row-span-2 lg:border-l"
        >
          {!automatic && can(person, "assistant:ask") && (
            <AssistantPanel runs={runs} ticketId={ticket.id} actions={{ ask, clear }} />
          )}
          <RefundPanel
            view={view}
            actions={can(person, "refund:propose") ? { prepare, approve, decline, edit } : undefined}
          />
          <RelatedTickets ticket={ticket} desk={desk} merge={mayTriage ? merge : undefined} />
        </aside>
        <div className="mx-auto w-full max-w-3xl space-y-5 p-5 lg:pt-0">
          <JustReplied desk={desk} thread={view.thread} />
          {!automatic && ticket.customerEmail && can(person, "reply:propose") && (
            <ReplyBox view={view} review={reviewReply} send={approve} discard={decline} />
          )}
          {can(person, "reply:propose") && (
            <ForwardBox view={view} review={reviewForward} send={approve} discard={decline} />
          )}
        </div>
      </div>
      <ToastOnRise
        // A merge brings older mail, and has its own message.
        key={desk.merged.length}
        count={view.thread.filter(({ author }) => author === "customer").length}
        message="New mail on this ticket."
      />
      <Watch
        query={{ page: "ticket", ticketId: id }}
        shown={desk.live}
        news="Somebody else is working on this ticket."
      />
    </>
  );
}
