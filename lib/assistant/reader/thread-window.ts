import type { Message } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { ReaderInput } from "./reader-contract";

const MAX_CHARACTERS = 60_000;

/** The part of a thread that is read: what people wrote, newest first until the budget is spent. Returned oldest first. */
export function threadWindow(thread: Message[]): { messages: ReaderInput["messages"]; partial: boolean } {
  const messages: ReaderInput["messages"] = [];
  let budget = MAX_CHARACTERS;
  for (const { author, text } of thread.filter(({ kind }) => kind === "message").reverse()) {
    if (budget > 0) messages.push({ from: author, text: reveal(text).slice(0, budget) });
    budget -= text.length;
  }
  return { messages: messages.reverse(), partial: budget < 0 };
}
