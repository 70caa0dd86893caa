import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { isForward, isOpen, isOwn, loadProposals } from "@/lib/approvals/load-proposals";
import { draftWithModel } from "@/lib/assistant/drafter/draft-with-model";
import { loadContacts } from "@/lib/contacts/contacts";
import { nameContact } from "@/lib/contacts/name-contact";
import { DEFAULT_NOTE, proposeForward as putForward } from "@/lib/replies/propose-forward";
import { splitDictation } from "../rules/dictation";
import { clauseFor } from "../rules/read-request";
import { defineTool, problem, ticketOf } from "../tool";

export const draftReply = defineTool({
  description:
    "Has a reply to the customer drafted as the agent's request describes. revise: change the open draft instead.",
  activity: "Drafting the reply",
  permission: "reply:propose",
  input: z.strictObject({ revise: z.boolean() }),
  async run(run, { revise }) {
    const { proposal, remark } = await draftWithModel(run, ticketOf(run), revise);
    return { result: { outcome: "proposed" }, shown: { kind: "proposal", proposalId: proposal.id, remark } };
  },
});

const CONTACTS_NAMED = 8;

export const proposeForward = defineTool({
  description: "Proposes forwarding this thread to the workspace contact that the agent's request names.",
  activity: "Preparing the forward",
  permission: "reply:propose",
  // No recipient: code finds the contact in the caller's own words.
  input: z.strictObject({}),
  async run(run) {
    const { caller } = run;
    const { id: ticketId, revision: seenRevision } = ticketOf(run);
    const [contacts, proposals] = await inWorkspace(
      caller,
      async (tx) => [await loadContacts(tx), await loadProposals(tx, ticketId)] as const,
    );
    const open = proposals.filter(isForward).find(isOpen);
    const fromThisConversation = run.earlier.some(({ steps }) =>
      steps.some(({ shown }) => shown?.kind === "proposal" && shown.proposalId === open?.id),
    );
    if (open && !isOwn(open, caller) && !fromThisConversation)
      return problem("colleagues_forward", "A colleague's forward is waiting. Send or discard it first.");
    const words = clauseFor("forward", run.request);
    const contact = nameContact(words, contacts);
    if (typeof contact === "string") {
      const names = contacts.slice(0, CONTACTS_NAMED).map(({ name }) => name);
      const choice = `Name one of them: ${names.join(", ")}${contacts.length > names.length ? ", and others" : ""}.`;
      const rest = contacts.length > 0 ? choice : "There are none yet. An admin adds them under Settings.";
      const word = contact === "unclear" ? "which_contact" : contact;
      return problem(word, `A ticket can be forwarded only to one of this workspace's contacts. ${rest}`);
    }
    const { message } = splitDictation(words);
    const note = message ?? open?.payload.note ?? DEFAULT_NOTE;
    const { id } = await putForward(caller, { ticketId, seenRevision, contactId: contact.id, note });
    const remarks = [
      open ? `It replaces the one to ${open.payload.to}.` : "",
      message ? "" : "Check its covering note.",
    ];
    return {
      result: { outcome: "proposed" },
      shown: { kind: "proposal", proposalId: id, remark: remarks.join(" ").trim() },
    };
  },
});
