"use client";

import { type ReactNode, useState } from "react";
import { TextField } from "@/components/ui/field";

/** Follows the server's draft as the refund moves on, until the person types: their words are never overwritten. */
export function DraftField({ draft }: { draft: string }): ReactNode {
  const [edit, setEdit] = useState<{ text: string; basedOn: string } | null>(null);
  return (
    <>
      <TextField
        label="Reply"
        name="body"
        rows={9}
        required
        value={edit?.text ?? draft}
        onChange={({ target }) => setEdit({ text: target.value, basedOn: edit?.basedOn ?? draft })}
      />
      {edit && edit.basedOn !== draft && (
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
