import { ORIGINS, type Origin, type Reading } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { AttachedFile, FileKey } from "@/lib/attachments/load-files";
import { sum } from "@/lib/orders/balance";
import { settings } from "@/lib/runtime/settings";
import type { FilePart } from "./reader-contract";
import { LABEL_CHARACTERS, type ThreadMessage, type ThreadWindow, threadWindow } from "./thread-window";

/** What attachments are sure of when the messages alone would fill the budget. */
const FILES_SHARE = 1 / 4;
/** Less of a file than this is not worth its label. */
const SHORTEST_PART = 200;

export type ShownFile = FileKey & FilePart;

export type FileWindow = ThreadWindow & Pick<Reading, "filesLeftOut"> & { files: ShownFile[] };

const labelCost = ({ filename }: AttachedFile): number => filename.length + LABEL_CHARACTERS;
const lengthOf = ({ extract }: AttachedFile): number => extract?.text.length ?? 0;
const cost = (file: AttachedFile): number => labelCost(file) + lengthOf(file);

function originOf({ extract }: AttachedFile): Origin | "not_read" {
  return ORIGINS.find((origin) => origin === extract?.outcome) ?? "not_read";
}

/** Even shares, shortest first, so a long manual cannot push a receipt out. Files without text get what is left. */
function allot(files: AttachedFile[], budget: number): Map<AttachedFile, number> {
  const allotted = new Map<AttachedFile, number>();
  let left = budget;
  const withText = files.filter(lengthOf).sort((a, b) => cost(a) - cost(b));
  for (const [index, file] of [...withText, ...files.filter((file) => !lengthOf(file))].entries()) {
    const share = Math.floor(left / Math.max(1, withText.length - index));
    const length = Math.min(lengthOf(file), Math.max(share - labelCost(file), SHORTEST_PART));
    if (labelCost(file) + length > left) continue;
    allotted.set(file, length);
    left -= labelCost(file) + length;
  }
  return allotted;
}

/** The thread and its attachments within one budget, with an exact account of the text that did not fit. */
export function fileWindow(
  thread: ThreadMessage[],
  attached: AttachedFile[],
  budget = settings().AI_THREAD_CHARACTERS,
): FileWindow {
  const files = attached.filter(({ readable, extract }) => readable && extract?.outcome !== "small");
  const window = threadWindow(thread, budget - Math.min(sum(files, cost), Math.floor(budget * FILES_SHARE)));
  const spent = sum(window.messages, ({ text }) => text.length + LABEL_CHARACTERS);
  const ofMessagesRead = files.filter(({ messageId }) => window.ids.includes(messageId));
  const allotted = allot(ofMessagesRead, budget - spent);

  const result: FileWindow = { ...window, files: [], filesLeftOut: [] };
  for (const file of files) {
    const { messageId, position, filename, extract } = file;
    const length = allotted.get(file);
    const message = window.messages[window.ids.indexOf(messageId)];
    if ((length ?? 0) < lengthOf(file)) result.filesLeftOut.push({ messageId, position, charactersRead: length ?? 0 });
    if (!message) continue;
    if (length === undefined) {
      message.attachmentsSkipped = (message.attachmentsSkipped ?? 0) + 1;
      continue;
    }
    const part: FilePart = {
      handle: `file${result.files.length + 1}`,
      name: reveal(filename),
      origin: originOf(file),
      text: extract ? reveal(extract.text).slice(0, length).toWellFormed() : "",
      ...((extract?.cut || length < lengthOf(file)) && { cutShort: true }),
    };
    message.attachments = [...(message.attachments ?? []), part];
    result.files.push({ messageId, position, ...part });
  }
  return result;
}
