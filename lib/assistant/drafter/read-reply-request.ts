import { splitDictation } from "@/lib/assistant/planner/rules/dictation";

export type ReplyWishes = {
  /** What to be sorry for, which may be empty. */
  apology: string | null;
  /** The topic of the policy to quote, which may be empty. */
  policy: string | null;
  message: string | null;
  asks: string[];
  warmer: boolean;
  shorter: boolean;
};

const APOLOGY =
  /\b(?:apolog\w+|sorry)\b((?: to \w+(?: customer)?)? (?:for|about|that)(?: (?!and\b|but\b)[\w'-]+){1,6})?/i;
const POLICY = /\b(?:explain(?:ing)?\b|(?:our|the)\b(?=.*\bpolic(?:y|ies)\b))(.*)/i;
const ASKS =
  /\b(?:photo|picture|image)s?\b(?: of(?: \w+){1,3}$)?|\border number\b|\b(?:delivery )?address\b|\b(?:which items?|details|more information)\b/gi;
const WARMER = /\b(?:warm|friendl|nice|kind|polite|empath)\w*/i;
const SHORTER = /\b(?:short\w*|brief\w*|concise|trim|quick)\b/i;

/** Words that ask for nothing more than a plain reply. */
const PLAIN =
  /\b(?:draft|write|compose|reply|respond|response|answer|prepare|create|make|suggest|send|say|e-?mail|message|letter|update|refresh|add|ask(?:ing)?|request(?:ing)?|thank(?:ing|s)?|thank-you|tell(?:ing)?|let|know|back|an?|the|this|it|to|for|and|also|too|with|about|of|on|them|him|her|their|customer|buyer|ticket|question|mail|refund|status|please|more|bit|little|new|just|you|me|citing|quoting|using|mention(?:ing)?|include|including)\b|\W/gi;

/** Only where the word can mean nobody but the customer. */
function facingCustomer(message: string): string {
  return message
    .replace(/(^|^Please let us know (?:if|whether) )they\b/i, (_, before) => (before ? `${before}you` : "You"))
    .replace(/^Their\b/, "Your")
    .replace(
      /\btheir(?= (?:order|parcel|package|refund|items?|address|replacement|return|account|patience)\b)/g,
      "your",
    );
}

/** What the built-in drafter is asked for, or null if any of it is beyond the rules. A part-done draft would mislead. */
export function readReplyRequest(request: string): ReplyWishes | null {
  const { order, message } = splitDictation(request);
  const [beforePolicy = "", policy] = order.split(POLICY);
  const asking = /\b(?:ask|request)\w*\b/i.test(order);
  const rest = [APOLOGY, WARMER, SHORTER, ...(asking ? [ASKS] : []), PLAIN].reduce(
    (text, words) => text.replace(words, ""),
    beforePolicy,
  );
  if (rest !== "" || /\binstead\W*$/i.test(message ?? "")) return null;
  const sorry = APOLOGY.exec(order);
  return {
    apology: sorry && (sorry[1] ?? ""),
    policy: policy?.replace(/\bpolic(?:y|ies)\b/i, "").trim() ?? null,
    message: message && facingCustomer(message),
    asks: (asking && order.match(ASKS)) || [],
    warmer: WARMER.test(order),
    shorter: SHORTER.test(order),
  };
}
