import type { Message } from "@/db/schema";

export const KIND_LABELS: Record<Message["kind"], string> = {
  message: "Message",
  auto_reply: "Automatic reply",
  bounce: "Bounce",
  complaint: "Spam complaint",
  contact_answer: "Answer to our forward",
  set_aside: "Set aside",
};

export const isAutomatic = ({ kind }: Pick<Message, "kind">): boolean =>
  kind === "auto_reply" || kind === "bounce" || kind === "complaint";
