import type { Message, Reading } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { settings } from "@/lib/runtime/settings";
import { isoDate } from "@/lib/runtime/time";
import type { ReaderInput } from "./reader-contract";

/** What a message's labels cost, so that many tiny messages cannot outgrow the budget. */
export const LABEL_CHARACTERS = 60;
const FIRST_MESSAGE_SHARE = 1 / 4;

export type ThreadMessage = Pick<Message, "id" | "author" | "kind" | "text" | "createdAt">;

export type ThreadWindow = Pick<Reading, "partial" | "leftOut"> & {
  /** Oldest first, as a model may see them. */
  messages: ReaderInput["messages"];
  /** The id of each of `messages`. */
  ids: string[];
};

const cost = ({ text }: ThreadMessage): number => text.length + LABEL_CHARACTERS;

/** How many characters of each message are read: the customer's newest and first, then the rest from the newest back. */
function allot(written: ThreadMessage[], budget: number): Map<ThreadMessage, number> {
  const allotted = new Map<ThreadMessage, number>();
  let left = budget;
  const take = (message: ThreadMessage, most: number): void => {
    const spent = Math.min(cost(message), Math.floor(most));
    if (spent < Math.min(cost(message), 2 * LABEL_CHARACTERS)) return;
    allotted.set(message, spent - LABEL_CHARACTERS);
    left -= spent;
  };

  const first = written.find(({ author }) => author === "customer");
  const newest = written.findLast(({ author }) => author === "customer");
  const rest = written.filter((message) => message !== first && message !== newest).reverse();
  const reserved = first && first !== newest ? Math.min(cost(first), budget * FIRST_MESSAGE_SHARE) : 0;
  if (newest) take(newest, budget - reserved);
  if (first && first !== newest)
    take(
      first,
      Math.max(
        reserved,
        rest.reduce((spare, message) => spare - cost(message), left),
      ),
    );
  for (const message of rest) {
    take(message, left);
    if (!allotted.has(message)) break;
  }
  return allotted;
}

/** The part of a thread that is read, and an exact account of the part that is not. Automatic mail is never read. */
export function threadWindow(thread: ThreadMessage[], budget = settings().AI_THREAD_CHARACTERS): ThreadWindow {
  const written = thread.filter(({ kind }) => kind === "message");
  const allotted = allot(written, budget);
  const window: Omit<ThreadWindow, "partial"> = { messages: [], ids: [], leftOut: [] };
  let skipped = 0;
  for (const message of written) {
    const { id, author, text, createdAt } = message;
    const length = allotted.get(message);
    if (length !== text.length) window.leftOut.push({ messageId: id, charactersRead: length ?? 0 });
    if (length === undefined) {
      skipped++;
      continue;
    }
    window.ids.push(id);
    window.messages.push({
      from: author,
      sent: isoDate(createdAt),
      ...(skipped > 0 && { skippedBefore: skipped }),
      text: reveal(text).slice(0, length).toWellFormed(),
      ...(length < text.length && { cutShort: true }),
    });
    skipped = 0;
  }
  return { ...window, partial: window.leftOut.length > 0 };
}
