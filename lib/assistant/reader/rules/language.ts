import { eld } from "eld/extrasmall";
import { LANGUAGES, type Language } from "@/db/vocabulary";
import type { Said } from "./points";

/** A few words can score well in any language, so a guess needs some length and a clear lead. */
const FEWEST_BYTES = 20;
const SMALLEST_LEAD = 0.08;

/** The language of the customer's newest message that shows one, without its quoted history. */
export function detectLanguage(subject: string, said: Said[]): Language | null {
  const texts = new Map<number, string>();
  for (const { from, at, text } of said) if (from === "customer") texts.set(at, `${texts.get(at) ?? ""} ${text}`);
  for (const text of [subject, ...texts.values()].reverse()) {
    if (Buffer.byteLength(text.replace(/\P{L}/gu, "")) < FEWEST_BYTES) continue;
    const result = eld.detect(text);
    const [best = 0, second = 0] = Object.values(result.getScores()).sort((a, b) => b - a);
    if (result.isReliable() && best - second >= SMALLEST_LEAD)
      return LANGUAGES.find((code) => code === result.language) ?? null;
  }
  return null;
}
