import type { Intent, Priority, Sentiment } from "@/db/vocabulary";
import type { ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import { DAY } from "@/lib/runtime/time";
import type { Said } from "./points";

/** One of the words, unless it is denied: "not urgent", "isn't great". */
const affirmed = (words: string): RegExp =>
  new RegExp(`(?<!(?:\\bnot|\\bno|\\bnothing|n['’]t) (?:\\w+ )?)\\b(?:${words})\\b`, "i");

const ANGRY = affirmed(
  "furious|angry|outrage\\w*|unacceptable|disgrace\\w*|disgust\\w*|appall\\w+|ridiculous|scam\\w*|thieves|worst|fed up|sick of|never again|pathetic|fuck\\w*|wtf",
);
const UNHAPPY = affirmed(
  "disappoint\\w*|frustrat\\w+|annoy\\w+|upset|unhappy|not (?:happy|impressed|good enough)|terrible|awful|useless|(?:second|third|fourth) time|still (?:no|not|nothing|waiting|ha\\w+n['’]?t)|no(?:body| one) has",
);
const PLEASED = affirmed(
  "love[ds]?|delighted|wonderful|fantastic|brilliant|excellent|perfect|thrilled|great (?:service|help)",
);
const GRAVE = affirmed(
  "charge ?back|dispute (?:the|this|it)|lawyer|solicitor|legal action|small claims|trading standards|injur\\w+|caught fire|electric shock|sparks|(?:burn(?:ed|t)|cut) (?:my|his|her)|allergic reaction|hacked|unauthori[sz]ed",
);
const PRESSING = affirmed("urgent\\w*|emergency|(?:charged|billed) (?:me )?twice|double charged");

const URGENT_WITHIN = DAY;
const HIGH_WITHIN = 7 * DAY;

function sentimentOf(text: string): Sentiment {
  if (ANGRY.test(text)) return "angry";
  if (UNHAPPY.test(text)) return "unhappy";
  return PLEASED.test(text) ? "pleased" : "neutral";
}

/** Sentiment is that of the customer's newest message. Priority looks at all that is still open. */
export function readMood(
  subject: string,
  said: Said[],
  { intent, points }: { intent: Intent; points: ReaderOutput["points"] },
): { sentiment: Sentiment; priority: Priority } {
  const customer = said.filter(({ from }) => from === "customer");
  const newest = customer.at(-1);
  const textOf = (sentences: Said[]): string => sentences.map(({ text }) => text).join(". ");
  const felt = sentimentOf(textOf(customer.filter(({ at }) => at === newest?.at)));
  // "I love the apron, but the mug is cracked" is no praise.
  const sentiment = felt === "pleased" && points.some(({ kind }) => kind === "problem") ? "neutral" : felt;

  const open = `${customer[0]?.open === false ? "" : subject}. ${textOf(customer.filter(({ open }) => open))}`;
  const timeLeft = Math.min(
    ...points.flatMap(({ kind, due }) =>
      kind === "deadline" && due ? Date.parse(due) - Date.parse(newest?.sent ?? due) : [],
    ),
  );
  if (intent === "other" && sentiment === "pleased") return { sentiment, priority: GRAVE.test(open) ? "high" : "low" };
  if (GRAVE.test(open) || timeLeft <= URGENT_WITHIN) return { sentiment, priority: "urgent" };
  // A cancellation is of use only until the parcel leaves.
  if (PRESSING.test(open) || sentiment === "angry" || timeLeft <= HIGH_WITHIN || intent === "cancel_order")
    return { sentiment, priority: "high" };
  return { sentiment, priority: intent === "policy_question" && sentiment !== "unhappy" ? "low" : "normal" };
}
