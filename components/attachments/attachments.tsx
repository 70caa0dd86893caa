import type { ReactNode } from "react";
import type { Message } from "@/db/schema";
import type { TicketView } from "@/lib/tickets/view-ticket";
import { Attachment } from "./attachment";

export function Attachments({ view, message }: { view: TicketView; message: Message }): ReactNode {
  const files = view.files.filter(({ messageId }) => messageId === message.id);
  if (files.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="space-y-2">
      {files.map((file) => (
        <Attachment key={file.position} file={file} reading={view.digest?.reading} />
      ))}
    </ul>
  );
}
