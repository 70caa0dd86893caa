import { z } from "zod";
import type { Point, Reading } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import type { PointKind } from "@/db/vocabulary";
import { DAY } from "@/lib/runtime/time";
import type { FileWindow } from "./file-window";
import { findPassage } from "./find-quote";
import type { ReaderOutput } from "./reader-contract";
import type { ThreadWindow } from "./thread-window";

const FURTHEST_DUE = 366 * DAY;

/** Whose messages can show each kind, best first. A promise that no reply of ours holds is the customer's claim. */
const WITNESSES: Record<PointKind, Point["from"][]> = {
  wants: ["customer"],
  problem: ["customer"],
  tried: ["customer", "support"],
  promised: ["support", "customer"],
  deadline: ["customer", "support"],
  question: ["customer"],
};

/** A real date, in the year that follows its message. A day's grace allows for the writer's time zone. */
function checkDue(due: string | null, sent = ""): string | null {
  if (!due || !z.iso.date().safeParse(due).success) return null;
  const ahead = Date.parse(due) - Date.parse(sent);
  return ahead >= -DAY && ahead <= FURTHEST_DUE ? due : null;
}

/** Oldest message first, since later ones repeat it in their quoted history. */
function locate({ kind, quote, due }: ReaderOutput["points"][number], { messages, ids }: ThreadWindow): Point | null {
  for (const witness of WITNESSES[kind]) {
    for (const [index, { from, text, sent }] of messages.entries()) {
      const passage = from === witness && findPassage(quote, text);
      const messageId = ids[index];
      if (passage && messageId)
        return { kind, ...passage, text: untrusted(passage.text), messageId, from, due: checkDue(due, sent) };
    }
  }
  return null;
}

/** Ties each of the reader's points to its passage. Code says who wrote it, and a point with no passage is dropped. */
export function findPoints(claims: ReaderOutput["points"], window: ThreadWindow): Point[] {
  const points = claims.flatMap((claim) => locate(claim, window) ?? []);
  return [...new Map(points.map((point) => [`${point.kind} ${point.messageId} ${point.start}`, point])).values()];
}

/** The points that no message holds and an attachment does. A document's dates set no deadline. */
export function findFilePoints(claims: ReaderOutput["points"], window: FileWindow): Reading["filePoints"] {
  const unplaced = window.files.length > 0 ? claims.filter((claim) => !locate(claim, window)) : [];
  const points = new Map<string, Reading["filePoints"][number]>();
  for (const { kind, quote } of unplaced) {
    for (const { handle, messageId, position, text } of window.files) {
      const passage = findPassage(quote, text);
      if (!passage) continue;
      const place = { messageId, position, from: "customer", due: null } as const;
      points.set(`${kind} ${handle} ${passage.start}`, { kind, ...passage, text: untrusted(passage.text), ...place });
      break;
    }
  }
  return [...points.values()];
}

export function earliestDeadline(points: Point[]): string | null {
  return points.flatMap(({ kind, due }) => (kind === "deadline" && due ? due : [])).sort()[0] ?? null;
}
