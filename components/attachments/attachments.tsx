import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { Text } from "@/components/ui/outside";
import type { Message } from "@/db/schema";
import type { TicketView } from "@/lib/tickets/view-ticket";

export function Attachments({ message }: { view: TicketView; message: Message }): ReactNode {
  return message.attachments.map(({ filename, size }, index) => (
    <p key={index} className="eyebrow">
      <Paperclip size={12} />
      <Text of={filename} /> ({Math.ceil(size / 1024)} KB, not read)
    </p>
  ));
}
