import { BRIEFING_SECTIONS, type Facts } from "@/db/schema";
import type { Intent } from "@/db/vocabulary";

const SECTION_WORDS = {
  urgent: /(?<!non-?|not )urgent|(?<!low )priorit/,
  expiring: /expir|deadline|due\b/,
  approvals: /approv/,
  open: /\b(?:other|rest)\b/,
};
const INTENT_WORDS: [Intent, RegExp][] = [
  ["refund_status", /refund status/],
  [
    "refund_request",
    /\brefund (?:request|ticket)|\b(?:only|just|about|for) (?:the )?refunds?\b(?! (?:wait|await|that))/,
  ],
  ["policy_question", /policy question/],
  ["order_status", /order status|deliver|tracking/],
  ["cancel_order", /cancel/],
  ["exchange", /exchange/],
  ["account", /account/],
];
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/** The input for `brief_inbox`. */
export function briefingAsked(text: string): Facts {
  const named = BRIEFING_SECTIONS.filter((name) => SECTION_WORDS[name].test(text));
  const intent = INTENT_WORDS.find(([, words]) => words.test(text))?.[0] ?? null;
  return { sections: named.length > 0 ? named : [...BRIEFING_SECTIONS], intent };
}

/** The entry of a briefing that the words point at, or 0. */
export function listedNumber(text: string): number {
  const figure = /(?:^|\b(?:ticket|number|no\.?|about|open|show) )#?(\d\d?)\b|\b(\d\d?)(?:st|nd|rd|th)\b/.exec(text);
  return figure
    ? Number(figure[1] ?? figure[2])
    : ORDINALS.findIndex((word) => new RegExp(`\\bthe ${word}\\b`).test(text)) + 1;
}
