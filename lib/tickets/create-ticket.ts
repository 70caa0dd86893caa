import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Person } from "@/lib/auth/actor";
import { enqueue, wake } from "@/lib/jobs/queue";
import { MAX_SUBJECT_CHARS } from "@/lib/mail/limits";
import { removeInvisible, singleLine } from "@/lib/mail/parse/invisible";
import { readBody } from "@/lib/mail/parse/read-body";
import { emailAddress } from "@/lib/runtime/email";
import { typedText } from "@/lib/runtime/inputs";
import { addMessage } from "./add-message";

export const ticketInput = z.object({
  customerEmail: emailAddress,
  customerName: z.string().trim().max(100).default(""),
  subject: typedText(300),
  message: typedText(100_000),
});

/** Staff paste what customers wrote, so the form's text is treated like any mail's. */
export async function createTicket(person: Person, input: z.infer<typeof ticketInput>): Promise<string> {
  const message = {
    ...(await readBody({ text: input.message })),
    kind: "message" as const,
    fromEmail: input.customerEmail,
    fromName: input.customerName ? untrusted(removeInvisible(input.customerName)) : null,
    subject: untrusted(singleLine(input.subject, MAX_SUBJECT_CHARS)),
    attachments: [],
  };
  const ticketId = await inWorkspace(person, async (tx) => {
    const id = await addMessage(tx, person, message);
    await enqueue(tx, person, "read-ticket", [id]);
    return id;
  });
  wake("read-ticket");
  return ticketId;
}
