import { DateTime } from "luxon";
import { badCell, cellText, type Row } from "./row";

export type DayOrder = "day first" | "month first";

const OPTIONS = { zone: "utc", locale: "en-US" };
const MAX_LENGTH = 60;
const DAY_AND_TIME = /^(.+?)(?:(?:T|,? (?:at )?)(\d{1,2}:\d\d.*))?$/i;
const TIME_AND_OFFSET = /^([\d:.]+) ?([ap]m)? ?(?:Z|UTC|GMT)? ?([+-](?:[01]\d)(?::?[0-5]\d)?)?$/i;
const YEAR_LAST = /^(\d{1,2})(?:[/-](\d{1,2})[/-]\d{4}|\/(\d{1,2})\/\d\d)$/;

const parsers = (...formats: string[]): ((text: string) => DateTime | undefined) => {
  const compiled = formats.map((format) => DateTime.buildFormatParser(format, OPTIONS));
  return (text) => {
    for (const parser of compiled) {
      const date = DateTime.fromFormatParser(text, parser, OPTIONS);
      if (date.isValid) return date;
    }
    return undefined;
  };
};

// Days are matched with their punctuation turned into spaces. "yy" takes a year of two digits or four.
const parseDay = {
  "year first": parsers("yyyy M d", "yyyyMMdd"),
  "day first": parsers("d M yy"),
  "month first": parsers("M d yy"),
  "month named": parsers("MMM d yy", "MMMM d yy", "d MMM yy", "d MMMM yy", "yyyy MMM d"),
};
const parseTime = parsers("H:mm:ss", "H:mm", "H:mm:ss.u");
const parseTimeWithMeridiem = parsers("h:mm:ss a", "h:mm a");

function split(text: string): { day: string; time: string } {
  const tidy = text.length > MAX_LENGTH ? "" : text.replace(/\s+/g, " ");
  const [, day = "", time = "0:00"] = DAY_AND_TIME.exec(tidy) ?? [];
  return { day, time };
}

/** The two leading numbers of a day such as 01/02/2025, which countries read in opposite orders. */
function leadingPair(day: string): [number, number] | null {
  const match = YEAR_LAST.exec(day);
  return match && [Number(match[1]), Number(match[2] ?? match[3])];
}

/** The order that a date proves: 13/02/2025 does, 01/02/2025 does not. */
export function dayOrderOf(text: string): DayOrder | null {
  const [first, second] = leadingPair(split(text).day) ?? [0, 0];
  if (first > 12 === second > 12) return null;
  return first > 12 ? "day first" : "month first";
}

function spellingOf(day: string, order: DayOrder | null): keyof typeof parseDay | null {
  if (/[a-z]/i.test(day)) return "month named";
  if (/^\d{1,2}\./.test(day)) return "day first";
  const pair = leadingPair(day);
  if (!pair) return "year first";
  return dayOrderOf(day) ?? (pair[0] === pair[1] ? "day first" : order);
}

/** Milliseconds since the epoch; undefined for a blank cell. A time without an offset is in UTC. */
export function readDate(row: Row, order: DayOrder | null): number | undefined {
  const text = cellText(row, "Created at");
  if (text === undefined) return undefined;
  const { day, time } = split(text);
  const spelling = spellingOf(day, order);
  if (spelling === null) {
    throw badCell(row, "Created at", "is ambiguous: the day or the month may come first. Write it like 2025-01-31");
  }

  const words = day.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/gi, "");
  const date = parseDay[spelling](words.replace(/[-/., ]+/g, " ").trim());
  const [, digits = "", meridiem, offset = "Z"] = TIME_AND_OFFSET.exec(time) ?? [];
  const clock = meridiem ? parseTimeWithMeridiem(`${digits} ${meridiem}`) : parseTime(digits);
  if (!date || !clock || date.year < 1970) {
    throw badCell(row, "Created at", "is not a date. Write it like 2025-01-31 14:30:00 -0500");
  }
  return DateTime.fromISO(`${date.toISODate()}T${clock.toISOTime({ includeOffset: false })}${offset}`).toMillis();
}
