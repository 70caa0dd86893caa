import type { Message, Ticket } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import type { LinkPolicy } from "@/lib/markdown/link-policy";
import { removeLinks } from "@/lib/markdown/remove-links";
import { isoDate } from "@/lib/runtime/time";

const MAX_QUOTED_CHARS = 50_000;

/** Every line is quoted, so that no message can pose as the note or as another message's heading. */
function quote({ author, createdAt, attachments }: Message, text: string, ticket: Ticket): string {
  const writer = author === "customer" ? (ticket.customerEmail ?? "the customer") : "we";
  const files = attachments.length > 0 ? ` (${attachments.length} attached, not forwarded)` : "";
  return `On ${isoDate(createdAt)}, ${writer} wrote${files}:\n${text.replace(/^/gm, "> ")}`;
}

/** The note, then the thread's visible text. No summary, internal note or hidden text goes in. */
export function forwardBody(note: Untrusted, ticket: Ticket, thread: Message[], links: LinkPolicy): Untrusted {
  const parts: string[] = [];
  let room = MAX_QUOTED_CHARS;
  for (const message of thread.filter(({ kind }) => kind === "message").reverse()) {
    if (room <= 0) {
      parts.unshift("[Earlier messages are left out.]");
      break;
    }
    const text = removeLinks(reveal(message.text).slice(0, room), links);
    room -= message.text.length;
    parts.unshift(quote(message, text, ticket) + (room < 0 ? "\n[The rest of this message is left out.]" : ""));
  }
  return untrusted([reveal(note), "Forwarded below. The quoted text is not checked.", ...parts].join("\n\n"));
}
