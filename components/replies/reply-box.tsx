import type { ReactNode } from "react";
import { ArticleLink } from "@/components/knowledge/article-link";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { reveal } from "@/db/untrusted/reveal";
import type { RefundCard } from "@/lib/approvals/refund-cards";
import { modelLabel } from "@/lib/assistant/models/builtin-model";
import { isReleased } from "@/lib/refunds/statuses";
import { countReplies } from "@/lib/tickets/crossed-replies";
import type { OpenReply, TicketView } from "@/lib/tickets/view-ticket";
import { DraftField } from "./draft-field";
import { type LetterActions, LetterCard } from "./letter-card";

function Provenance({ reply, cards }: { reply: OpenReply; cards: RefundCard[] }): ReactNode {
  const { draftedBy } = reply.payload;
  const movedOn = cards.some(({ proposal }) => (proposal.decidedAt ?? proposal.createdAt) > reply.createdAt);
  const approved = cards.some(({ state }) => state.is === "approved" && !isReleased(state.refund));
  return (
    <>
      {draftedBy && (
        <div className="space-y-1 border-t pt-3 text-xs text-muted">
          <p>
            Drafted by {modelLabel(draftedBy)}, so read it before you send it.
            {!approved && " No refund has been approved on this ticket."}
            {reply.articles.length > 0 && " It was given passages from:"}
          </p>
          {reply.articles.map((article) => (
            <ArticleLink key={article.articleId} article={article} />
          ))}
        </div>
      )}
      {movedOn && (
        <Notice tone="warn">
          The refund has moved on since this was written. Edit it, or ask the assistant to update the draft.
        </Notice>
      )}
    </>
  );
}

function Withdrawn({ reply }: { reply: OpenReply }): ReactNode {
  return (
    <Notice tone="warn">
      <details>
        <summary>A draft was withdrawn, because an article behind it has been changed or deleted</summary>
        <p className="mt-2 whitespace-pre-wrap text-ink">
          <Text of={reply.payload.body} />
        </p>
      </details>
    </Notice>
  );
}

export function ReplyBox({
  view: { ticket, thread, cards, reply, draft },
  review,
  ...actions
}: LetterActions & { view: TicketView }): ReactNode {
  const open = reply?.withdrawn ? undefined : reply;
  const seen = { revision: open?.ticketRevision ?? ticket.revision, replies: countReplies(thread) };
  const editor = (
    <ActionForm action={review} fields={{ ticketId: ticket.id, basedOn: open?.id }}>
      {reply?.withdrawn && <Withdrawn reply={reply} />}
      <DraftField ticketId={ticket.id} draft={reveal(open?.payload.body ?? draft)} seen={seen} />
      <Submit>Review reply</Submit>
    </ActionForm>
  );
  if (!open) return editor;
  return (
    <LetterCard proposal={open} ticket={ticket} editor={editor} {...actions}>
      <Provenance reply={open} cards={cards} />
    </LetterCard>
  );
}
