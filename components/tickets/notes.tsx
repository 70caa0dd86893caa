import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Text } from "@/components/ui/outside";
import { Disclosure } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import type { Person } from "@/lib/auth/actor";
import type { FormAction } from "@/lib/http/action-result";
import type { TicketView } from "@/lib/tickets/view-ticket";

type Props = {
  view: TicketView;
  person: Person;
  actions: { writeNote: FormAction; removeNote: FormAction } | undefined;
};

export function Notes({ view: { ticket, notes }, person, actions }: Props): ReactNode {
  return (
    <section aria-label="Internal notes" className="space-y-3">
      {notes.map(({ id, author, authorId, createdAt, text }) => (
        <div key={id} className="space-y-2 rounded-lg bg-accent/8 px-3.5 py-3 wrap-anywhere">
          <div className="eyebrow">
            <Lock size={12} />
            <span className="text-ink">Internal note by {author}</span>
            <Time at={createdAt} />
            {actions && authorId === person.memberId && (
              <ActionForm action={actions.removeNote} fields={{ noteId: id }} className="ml-auto">
                <button type="submit" className="hover:text-ink">
                  Delete
                </button>
              </ActionForm>
            )}
          </div>
          <p className="whitespace-pre-wrap">
            <Text of={text} />
          </p>
        </div>
      ))}
      {actions && (
        // The key closes and empties the form once the note is saved, and not when a colleague's arrives.
        <Disclosure
          key={notes.findLast(({ authorId }) => authorId === person.memberId)?.id}
          label="Add an internal note"
        >
          <ActionForm action={actions.writeNote} fields={{ ticketId: ticket.id }}>
            <TextField
              label="Internal note"
              name="note"
              rows={3}
              required
              hint="For your team. No model, draft or forward gets it."
            />
            <Submit>Save note</Submit>
          </ActionForm>
        </Disclosure>
      )}
    </section>
  );
}
