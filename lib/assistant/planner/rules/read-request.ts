export type Wish =
  | "refund"
  | "reply"
  | "forward"
  | "summary"
  | "orders"
  | "knowledge"
  | "briefing"
  | "decide"
  | "by_hand"
  | "nothing"
  | "unknown";

export type Clause = { wish: Wish; text: string };

const POLITE =
  /^(?:(?:hi|hey|ok(?:ay)?|please|now|then|next|yes|no(?=,)|we (?:should|can|need to)|go ahead and|(?:can|could|would|will) you|i(?:'d| would)? (?:want|like|need)(?: you)?(?: to)?|let'?s|help me)\b[\s,]*)+/i;
const VERB = String.raw`(?:refund|reimburse|draft|write|compose|reply|respond|forward|summari[sz]e|apologi[sz]e|prepare|propose|approve|send|tell|let \w+(?: \w+)? know)\b`;
const BETWEEN = new RegExp(
  String.raw`((?:[.;,?]|\s(?:and|then))(?:\s(?:and|then|also|please)){0,3}\s)(?=${VERB})`,
  "i",
);
/** From here on the words are a message to pass on, not more requests. */
const DICTATES = /\b(?:say(?:s|ing)?|that|tell(?:ing)?|know|ask(?:ing)?)\b|[:"“]/i;
/** These end a dictation all the same, so that words for one reader never run on into a letter to another. */
const STARTS_A_LETTER =
  /^(?:forward (?:this|it|the|to)\b|draft\b|(?:send|write) (?:this |it )?to\b|(?:tell|let) the \w+)/i;

const CUSTOMER = "(?:them|him|her|the customer|the buyer)";
const LETTER = "(?:reply|response|answer|apology|e-?mail|message|draft|letter|thank[- ]you)";
const ANOTHER = String.raw`(?!${CUSTOMER}\b|(?:me|us|this|it|their|for|if|whether|about|what|which|an?|apologi[sz]e|say|ask|thank|explain|confirm|let|tell)\b)\S`;
const pattern = (...choices: string[]): RegExp => new RegExp(choices.join("|"));

/** The first that matches decides. */
const WISHES: [Wish, RegExp][] = [
  [
    "nothing",
    /^(?:don'?t|do not|never|no need to|no refund|stop|cancel that|never ?mind|thanks?|thank you)\b(?!.*\b(?:shipping|postage|them|customer)\b)/,
  ],
  [
    "by_hand",
    pattern(
      String.raw`^(?:(?:write|add|make|leave|draft|create) (?:an? )?)?(?:(?:internal|private|staff) )?note\b|^(?:write|add|draft)\b[^:]*\binternal`,
      String.raw`^(?:mark|set|tag|label|assign|flag|change the (?:priority|category|status))\b`,
      String.raw`^(?:refund|credit|give|issue|create)\b.*\b(?:store credit|voucher|coupon|label)\b`,
    ),
  ],
  [
    "forward",
    pattern(
      String.raw`^(?:forward|fwd|escalate|loop in|cc)\b`,
      `^(?:ask|tell|e-?mail|notify) ${ANOTHER}`,
      `^let ${ANOTHER}.{0,40} know`,
      `^(?:send|pass|hand|share|e-?mail)(?: (?:this|it|the (?:ticket|thread)))?(?: on| over| along)? (?:to|with) ${ANOTHER}`,
      `^(?:send|write|draft|compose)(?: an? (?:\\w+ )?${LETTER})? to ${ANOTHER}`,
    ),
  ],
  [
    "reply",
    pattern(
      String.raw`^(?:draft|write|compose|reply|respond|apologi[sz]e|say sorry)\b(?! (?:a|the) (?:summary|refund\b(?! ${LETTER})))`,
      `^(?:answer|tell|thank|ask|e-?mail|let) ${CUSTOMER}`,
      String.raw`^(?:ask for|answer (?:it|this|their))\b`,
      String.raw`^(?:(?:send|prepare|create|make|suggest)(?: ${CUSTOMER})? )?an?(?: \w+)? ${LETTER}\b`,
    ),
  ],
  ["decide", /^(?:approve|confirm|execute|pay|decline|reject|send|delete|close)\b/],
  [
    "refund",
    pattern(
      String.raw`^(?:refund|reimburse|credit)\b(?! (?:polic|status|window|rules?|request))`,
      String.raw`^(?:(?:prepare|propose|issue|process|start|create|draft|give|make|do|set up|raise|handle)(?: ${CUSTOMER})? )?(?:(?:an?|the|their|this) )?(?:(?:full|partial|new) )?(?:refund|return|money back)\b(?! (?:polic|status|window|rules?|request\b))(?!.*\?)`,
      String.raw`^(?:prepare|propose|issue|process|give)\b(?! me).{0,25}\brefund\b(?! (?:polic|status))`,
    ),
  ],
  [
    "knowledge",
    /\b(?:polic(?:y|ies)|knowledge|articles?|procedures?|guidelines?|warranty)\b|^how (?:do|should|can) (?:we|i)\b/,
  ],
  [
    "briefing",
    pattern(
      String.raw`\b(?:brief(?:ing)?|inbox|tickets|queue|approvals?|catch me up|attention|work on|backlog|my day|refund requests)\b`,
      String.raw`^(?:(?:what(?:'s| is| are)?|which(?: ones)?(?: is| are)?|(?:is )?anything|any|show(?: me)?|list|only|just|the|about to|high|proposals?|refunds?) )*(?:urgent|priorit\w+|expir\w+)(?: ones?| soon| today)*\W*$`,
    ),
  ],
  [
    "summary",
    /\b(?:summar\w+|digest|recap|tl;?dr|gist|overview|sentiment|promised?|deadlines?|what happened)\b|^(?:what(?:'s| is)?|do|does|did)(?: does| do| did)? (?:this|it|they|he|she|the customer)\b.*\b(?:about|want|ask\w*|need|say|tried|try)\b|\b(?:angry|upset)\?/,
  ],
  [
    "orders",
    /\b(?:their|his|her|customer'?s?|show|list|previous|other) (?:\w+ )?orders\b|\b(?:refund status|status of|where(?:'s| is) (?:the|their|his|her) refund|(?:been|already) refunded|left (?:to refund|on the order)|order (?:history|placed|total|date))\b|\b(?:they|he|she|customer) (?:order|buy|bought|pay|paid)/,
  ],
  ["knowledge", /^(?:what|how|when|where|who|which|why|do|does|can|is|are|should|search|look up|find)\b|\?$/],
];

/** Splits "refund the mug and draft an apology" into its requests. */
export function readRequest(request: string): Clause[] {
  const parts = ["", ...request.replace(/’/g, "'").replace(/\s+/g, " ").split(BETWEEN)];
  const clauses: Clause[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [joint = "", part = ""] = parts.slice(at);
    const text = part.replace(POLITE, "").trim();
    const last = clauses.at(-1);
    const isLetter = last?.wish === "reply" || last?.wish === "forward";
    const dictating = isLetter && DICTATES.test(last.text) && !/then/i.test(joint) && !STARTS_A_LETTER.test(text);
    // "Forward this and tell them…" speaks of the contact.
    const toContact = last?.wish === "forward" && /^(?:tell|let) (?:them|him|her)\b/i.test(text);
    // "Can you refund it?" is a request, for all its question mark.
    const words = (text === part.trim() ? text : text.replace(/\?$/, "")).toLowerCase().replace(/^(?:also|just) /, "");
    if (last && (dictating || toContact)) last.text += joint + part;
    else if (text) clauses.push({ wish: WISHES.find(([, form]) => form.test(words))?.[0] ?? "unknown", text });
  }
  return clauses;
}

/** The part of a request that asks for this, or the whole if it is a follow-up that names no wish. */
export function clauseFor(wish: Wish, request: string): string {
  const clauses = readRequest(request);
  const own = clauses.filter((clause) => clause.wish === wish);
  return (own.length > 0 ? own : clauses.slice(0, 1)).map(({ text }) => text).join(" and ");
}

/** Leaves out a forward or a note that the request also asks for, since those words are not for the customer. */
export function withoutStaffWords(request: string): string {
  const clauses = readRequest(request);
  const others = clauses.filter(({ wish }) => wish !== "forward" && wish !== "by_hand");
  return others.length === clauses.length ? request : others.map(({ text }) => text).join(". ");
}
