import { casual } from "chrono-node/en";
import { DateTime } from "luxon";
import { isoDate } from "@/lib/runtime/time";

const LIMIT =
  /\b(?:by|before|within|until|no later than|in time for|deadline(?: is|:)?|(?=today|tomorrow|tonight))\b/gi;
const WORKING_DAYS = /^within (?:\d+ ?(?:-|–|to) ?)?(\d{1,2}) (?:business|working) days?/i;
const DAY_OF_MONTH = /^\D{2,14} the (\d\d?)(?:st|nd|rd|th)\b(?! (?:of|time))/i;
const END_OF_WEEK = /(?:the )?end of (?:the|this) week/i;
/** 03/04 is in March or in April, depending on who writes it. */
const AMBIGUOUS = /^(0?[1-9]|1[0-2])[/.-](?!\1\b)(?:0?[1-9]|1[0-2])\b/;

/** The first of the next 100 days that is the `count`th to match. */
function countOn(sent: DateTime, count: number, matches: (day: DateTime) => boolean): string | null {
  const days = Array.from({ length: 100 }, (_, ahead) => sent.plus({ days: ahead + 1 }));
  return days.filter(matches)[count - 1]?.toISODate() ?? null;
}

function dateIn(phrase: string, sent: DateTime): string | null | undefined {
  const working = WORKING_DAYS.exec(phrase);
  if (working) return countOn(sent, Number(working[1]), ({ weekday }) => weekday < 6);
  const reference = { instant: sent.toJSDate(), timezone: 0 };
  const [found] = casual.parse(phrase.replace(END_OF_WEEK, "Friday"), reference, { forwardDate: true });
  // The date must follow the limit directly: "by courier on Monday" sets none.
  const between = phrase.slice(0, found?.index).replace(LIMIT, "");
  if (found && /^\s*(?:(?:the|this|next|on) )*$/i.test(between))
    return AMBIGUOUS.test(found.text) ? null : isoDate((found.end ?? found.start).date());
  const ordinal = DAY_OF_MONTH.exec(phrase);
  return ordinal ? countOn(sent.minus({ days: 1 }), 1, ({ day }) => day === Number(ordinal[1])) : undefined;
}

/** The time limit that a sentence sets, counted from the day it was sent. `due` is null when the day is not certain. */
export function timeLimit(sentence: string, sent: string | undefined): { due: string | null } | undefined {
  const day = sent ? DateTime.fromISO(`${sent}T12:00`, { zone: "utc" }) : DateTime.utc();
  for (const { index } of sentence.matchAll(LIMIT)) {
    const due = dateIn(sentence.slice(index, index + 50), day);
    if (due !== undefined) return { due: sent ? due : null };
  }
  return undefined;
}
