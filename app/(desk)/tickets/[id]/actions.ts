"use server";

import { action } from "@/lib/http/action";
import { forwardInput, proposeForward } from "@/lib/replies/propose-forward";
import { addNote, deleteNote, noteIdInput, noteInput } from "@/lib/tickets/notes";

export const writeNote = action({ tool: "add_note", permission: "note:write", input: noteInput }, addNote);

export const removeNote = action({ tool: "delete_note", permission: "note:write", input: noteIdInput }, deleteNote);

export const reviewForward = action(
  { tool: "propose_forward", permission: "reply:propose", input: forwardInput },
  async (person, input) => {
    await proposeForward(person, input);
  },
);
