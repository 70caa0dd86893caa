"use client";

import { type ReactNode, useEffect, useState } from "react";
import { TextField } from "@/components/ui/field";

/** How much of the thread the page showed. It stays as it was at the first keystroke, whatever arrives later. */
type Seen = { revision: number; replies: number };
type Edit = { text: string; basedOn: string; seen: Seen };

// The field is mounted anew when a draft arrives on a card, and what was typed has to outlive that.
const unsent = new Map<string, Edit | null>();

/** Follows the server's draft as the refund moves on, until the person types: their words are never overwritten. */
export function DraftField({ ticketId, draft, seen }: { ticketId: string; draft: string; seen: Seen }): ReactNode {
  const [edit, setEdit] = useState(() => {
    const kept = unsent.get(ticketId) ?? null;
    return kept?.text.trim() === draft ? null : kept;
  });
  useEffect(() => void unsent.set(ticketId, edit), [ticketId, edit]);
  const began = edit?.seen ?? seen;
  return (
    <>
      <input type="hidden" name="seenRevision" value={began.revision} />
      <input type="hidden" name="seenReplies" value={began.replies} />
      <TextField
        label="Reply"
        name="body"
        rows={9}
        required
        value={edit?.text ?? draft}
        onChange={({ target }) => setEdit({ text: target.value, basedOn: edit?.basedOn ?? draft, seen: began })}
      />
      {edit && (edit.basedOn !== draft || began.revision !== seen.revision) && (
        <p className="text-xs text-muted">
          The ticket has moved on since you began.{" "}
          <button type="button" className="link" onClick={() => setEdit(null)}>
            Replace my text with the new draft
          </button>
        </p>
      )}
    </>
  );
}
