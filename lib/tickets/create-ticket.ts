import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { MAX_NAME_CHARS, MAX_SUBJECT_CHARS, MAX_TYPED_CHARS } from "@/lib/mail/limits";
import { removeInvisible, singleLine } from "@/lib/mail/parse/invisible";
import { readBody } from "@/lib/mail/parse/read-body";
import { emailAddress } from "@/lib/runtime/email";
import { typedText } from "@/lib/runtime/inputs";
import { addMessage, type Incoming } from "./add-message";

export const ticketInput = z.object({
  customerEmail: emailAddress,
  customerName: z.string().trim().max(MAX_NAME_CHARS).default(""),
  subject: typedText(MAX_SUBJECT_CHARS),
  message: typedText(MAX_TYPED_CHARS),
});

/** Staff paste what customers wrote, so the form's text is treated like any mail's. */
export async function readTyped(input: z.infer<typeof ticketInput>): Promise<Incoming> {
  return {
    ...(await readBody({ text: input.message })),
    kind: "message",
    fromEmail: input.customerEmail,
    fromName: input.customerName ? untrusted(removeInvisible(input.customerName)) : null,
    subject: untrusted(singleLine(input.subject, MAX_SUBJECT_CHARS)),
    attachments: [],
  };
}

export async function createTicket(person: Person, input: z.infer<typeof ticketInput>): Promise<string> {
  const message = await readTyped(input);
  const ticketId = await inWorkspace(person, async (tx) => {
    const id = await addMessage(tx, person, message);
    await enqueue(tx, person, "read-ticket", [id]);
    return id;
  });
  wake("read-ticket");
  return ticketId;
}
