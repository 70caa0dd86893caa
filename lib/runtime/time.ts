export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function after(milliseconds: number, from: Date = new Date()): Date {
  return new Date(from.getTime() + milliseconds);
}

export function isoDate(date: Date): string {
  return date.toISOString().slice(0, 10);
}
