import { DateTime, type TokenParser } from "luxon";
import type { Mapping } from "@/db/schema";
import { badCell, cellText, type Row } from "./row";

type DayOrder = NonNullable<Mapping["dateOrder"]>;

const OPTIONS = { zone: "utc", locale: "en-US" };
const MAX_LENGTH = 60;
const DAY_AND_TIME = /^(.+?)(?:(?:T|,? (?:at )?)(\d{1,2}:\d\d.*))?$/i;
const TIME = /^(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([ap]m)? ?(?:Z|UTC|GMT)? ?(?:([+-][01]\d):?([0-5]\d)?)?$/i;
const MAX_DAYS_REMEMBERED = 10_000;
const YEAR_LAST = /^(\d{1,2})(?:[/-](\d{1,2})[/-]\d{4}|\/(\d{1,2})\/\d\d|\. ?(\d{1,2})\. ?(?:\d\d){1,2}\.?)$/;

// Days are matched with their punctuation turned into spaces. "yy" takes a year of two digits or four.
const DAY_PARSERS = {
  "year-first": ["yyyy M d", "yyyyMMdd"].map(compile),
  "day-first": ["d M yy"].map(compile),
  "month-first": ["M d yy"].map(compile),
  "month-named": ["MMM d yy", "MMMM d yy", "d MMM yy", "d MMMM yy", "yyyy MMM d"].map(compile),
};

type Spelling = keyof typeof DAY_PARSERS;

function compile(format: string): TokenParser {
  return DateTime.buildFormatParser(format, OPTIONS);
}

function split(text: string): { day: string; time: string } {
  const tidy = text.length > MAX_LENGTH ? "" : text.replace(/\s+/g, " ");
  const [, day = "", time = "0:00"] = DAY_AND_TIME.exec(tidy) ?? [];
  return { day, time };
}

/** The two leading numbers of a day such as 01/02/2025, which countries read in opposite orders. */
function leadingPair(day: string): [number, number] | null {
  const match = YEAR_LAST.exec(day);
  return match && [Number(match[1]), Number(match[2] ?? match[3] ?? match[4])];
}

/** The order that a date proves: 13/02/2025 does, 01/02/2025 does not. */
export function dayOrderOf(text: string): DayOrder | null {
  if (/^\d{4}/.test(text)) return null;
  const [first, second] = leadingPair(split(text).day) ?? [0, 0];
  if (first > 12 === second > 12) return null;
  return first > 12 ? "day-first" : "month-first";
}

function spellingOf(day: string, order: DayOrder | undefined): Spelling | null {
  if (/[a-z]/i.test(day)) return "month-named";
  const pair = leadingPair(day);
  if (!pair) return "year-first";
  // Countries that write dots put the day first, so those dates need no question.
  return dayOrderOf(day) ?? order ?? (pair[0] === pair[1] || day.includes(".") ? "day-first" : null);
}

function parseDay(day: string, spelling: Spelling): string {
  const words = day
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/gi, "")
    .replace(/[-/., ]+/g, " ")
    .trim();
  for (const parser of DAY_PARSERS[spelling]) {
    const date = DateTime.fromFormatParser(words, parser, OPTIONS);
    if (date.isValid) return date.toISODate();
  }
  return "";
}

const isoDays = new Map<string, string>();

/** Parsing a day is slow, and a file has far fewer days than rows. */
function toIsoDay(day: string, spelling: Spelling): string {
  const key = `${spelling} ${day}`;
  let isoDay = isoDays.get(key);
  if (isoDay === undefined) {
    if (isoDays.size >= MAX_DAYS_REMEMBERED) isoDays.clear();
    isoDay = parseDay(day, spelling);
    isoDays.set(key, isoDay);
  }
  return isoDay;
}

function toIsoTime(time: string): string {
  const [, hours, rest, meridiem, offsetHours = "+00", offsetMinutes = "00"] = TIME.exec(time) ?? [];
  if (hours === undefined) return "";
  const hour = meridiem ? (Number(hours) % 12) + (/p/i.test(meridiem) ? 12 : 0) : hours;
  return `${String(hour).padStart(2, "0")}${rest}${offsetHours}:${offsetMinutes}`;
}

/** Milliseconds since the epoch; undefined for a blank cell. A time without an offset is in UTC. */
export function readDate(row: Row, order: DayOrder | undefined): number | undefined {
  const text = cellText(row, "Created at");
  if (text === undefined) return undefined;
  const { day, time } = split(text);
  const spelling = spellingOf(day, order);
  if (spelling === null) {
    const problem =
      "is ambiguous: the day or the month may come first. Choose the date order, or write it like 2025-01-31";
    throw badCell(row, "Created at", problem, "dateOrder");
  }

  const [isoDay, isoTime] = [toIsoDay(day, spelling), toIsoTime(time)];
  const instant = isoDay && isoTime ? Date.parse(`${isoDay}T${isoTime}`) : Number.NaN;
  if (Number.isNaN(instant) || instant < 0) {
    throw badCell(row, "Created at", "is not a date. Write it like 2025-01-31 14:30:00 -0500");
  }
  return instant;
}
