"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { retryFiles } from "@/lib/attachments/retry-files";
import { readUpload } from "@/lib/demo/read-upload";
import { action } from "@/lib/http/action";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { KIND_LABELS } from "@/lib/mail/kinds";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";
import { markAsWritten, messageInput } from "@/lib/mail/mark-as-written";
import { changeCustomer, changeInput } from "@/lib/mail/requester/change-customer";
import { confirmCustomer, seenTicketInput } from "@/lib/mail/requester/confirm-customer";
import { proposeReply, replyInput } from "@/lib/replies/propose-reply";
import { upload } from "@/lib/runtime/inputs";
import { createTicket, ticketInput } from "@/lib/tickets/create-ticket";
import { ticketIdInput } from "@/lib/tickets/load-ticket";
import { releaseTriage, setTriage, triageInput, undoTriage } from "@/lib/tickets/triage";

export const create = action(
  { tool: "ingest_message", permission: "ticket:create", input: ticketInput },
  async (person, input) => {
    redirect(`/tickets/${await createTicket(person, input)}`);
  },
);

/** One file a call. `details` holds the address of its ticket. */
export const uploadMail = action(
  { tool: "ingest_message", permission: "ticket:create", input: z.object({ file: upload(MAX_MAIL_BYTES) }) },
  async (person, { file }) => {
    const { ticketId, kind, duplicate } = await ingestMail(person, await readUpload(person, file), "upload");
    const page = `/tickets/${ticketId}${duplicate ? "?duplicate" : ""}`;
    return { tone: "notice", message: duplicate ? "Already here" : KIND_LABELS[kind], details: [page] };
  },
);

const SET_CUSTOMER = { tool: "set_customer", permission: "ticket:set_customer" } as const;

export const confirmSender = action({ ...SET_CUSTOMER, input: seenTicketInput }, async (person, input) => {
  await confirmCustomer(person, input);
  redirect(`/tickets/${input.ticketId}`);
});

export const setCustomer = action({ ...SET_CUSTOMER, input: changeInput }, async (person, input) => {
  await changeCustomer(person, input);
  redirect(`/tickets/${input.ticketId}`);
});

export const notAutomatic = action(
  { tool: "mark_as_written", permission: "ticket:triage", input: messageInput },
  async (person, input) => {
    redirect(`/tickets/${await markAsWritten(person, input)}`);
  },
);

export const readAgain = action(
  { tool: "read_ticket", permission: "ticket:digest", input: ticketIdInput },
  async (person, { ticketId }) => {
    await retryFiles(person, ticketId);
    await digestTicket(person, ticketId);
  },
);

const TRIAGE = { tool: "triage_ticket", permission: "ticket:triage" } as const;

export const setLabels = action({ ...TRIAGE, input: triageInput }, async (person, input) => {
  await setTriage(person, input);
  return { tone: "ok", message: "Category and priority saved." };
});

export const undoLabels = action({ ...TRIAGE, input: ticketIdInput }, (person, { ticketId }) =>
  undoTriage(person, ticketId),
);

export const releaseLabels = action({ ...TRIAGE, input: ticketIdInput }, (person, { ticketId }) =>
  releaseTriage(person, ticketId),
);

export const reviewReply = action(
  { tool: "propose_reply", permission: "reply:propose", input: replyInput },
  async (person, input) => {
    await proposeReply(person, input);
  },
);
