export type Wish =
  "refund" | "reply" | "forward" | "summary" | "orders" | "knowledge" | "briefing" | "decide" | "nothing" | "unknown";

export type Clause = { wish: Wish; text: string };

const POLITE =
  /^(?:(?:hi|hey|ok(?:ay)?|please|now|then|next|yes|no(?=,)|we (?:should|can|need to)|go ahead and|(?:can|could|would|will) you|i(?:'d| would)? (?:want|like|need)(?: you)?(?: to)?|let'?s|help me)\b[\s,]*)+/i;
const VERB = String.raw`(?:refund|reimburse|draft|write|compose|reply|respond|forward|summari[sz]e|apologi[sz]e|prepare|propose|approve|send|tell|let (?:them|him|her|the customer) know)\b`;
const BETWEEN = new RegExp(
  String.raw`((?:[.;,?]|\s(?:and|then))(?:\s(?:and|then|also|please)){0,3}\s)(?=${VERB})`,
  "i",
);
/** From here on the words are a message to pass on, not more requests. */
const DICTATES = /\b(?:say(?:s|ing)?|that|tell(?:ing)?|know|ask(?:ing)?)\b|[:"“]/i;

const CUSTOMER = "(?:them|him|her|the customer)";
const LETTER = "(?:reply|response|answer|apology|e-?mail|message|draft|letter|thank[- ]you)";

/** The first that matches decides. */
const WISHES: [Wish, RegExp][] = [
  [
    "nothing",
    /^(?:don'?t|do not|never|no need to|no refund|stop|cancel that|never ?mind|thanks?|thank you)\b(?!.*\b(?:shipping|postage|them|customer)\b)/,
  ],
  [
    "forward",
    new RegExp(
      String.raw`^(?:forward|fwd|escalate|loop in|cc)\b|^(?:ask|tell) the (?!customer)|^(?:send|pass|hand|share|e-?mail)\b.*\b(?:to|with) (?!${CUSTOMER}\b)\S`,
    ),
  ],
  [
    "reply",
    new RegExp(
      String.raw`^(?:draft|write|compose|reply|respond|apologi[sz]e|say sorry)\b(?! (?:a|the) (?:summary|refund\b(?! ${LETTER})))|^(?:answer|tell|thank|ask|e-?mail|let) ${CUSTOMER}|^(?:ask for|answer (?:it|this|their))\b|^(?:send|prepare|create|make|suggest|an?)\b(?: ${CUSTOMER})?(?: an?)?(?: \w+)? ${LETTER}\b(?<!the \w+)`,
    ),
  ],
  [
    "decide",
    /^(?:approve|confirm|execute|pay|decline|reject|send|delete|close)\b(?! (?:a |the |them a )?(?:full )?refund for)/,
  ],
  [
    "refund",
    /^(?!.*\b(?:is|no|not)\b)[\w ]{1,40} refund(?: please)?$(?<!\b(?:a|the|their|this) refund)|^(?:refund|reimburse|credit)\b(?! (?:polic|status|window|rules?|request))|^(?:prepare|propose|issue|process|start|create|draft|give|make|do|set up|raise|handle|an?|full)\b(?! (?:we|you|i)\b).{0,40}\b(?:refund|return|money back)\b(?! (?:polic|status))/,
  ],
  ["knowledge", /\b(?:polic(?:y|ies)|knowledge|articles?|procedures?|guidelines?|warranty)\b/],
  [
    "briefing",
    /\b(?:brief|inbox|tickets|queue|urgent|expir\w*|approvals?|catch me up|attention|work on|priorit\w+|backlog|my day)\b/,
  ],
  [
    "summary",
    /\b(?:summar\w+|digest|recap|tl;?dr|gist|overview|sentiment|promised?|deadlines?|what happened)\b|\bwhat(?:'s| is| does| do| did) (?:this|it|they|he|she|the customer)\b.*\b(?:about|want|ask\w*|need|say|tried|try)\b|\b(?:angry|upset)\?/,
  ],
  [
    "orders",
    /\b(?:their|his|her|customer'?s?|show|list|previous|other) (?:\w+ )?orders\b|\b(?:refund status|status of|where(?:'s| is) (?:the|their|his|her) refund|(?:been|already) refunded|left to refund|order history)\b|\b(?:they|he|she|customer) (?:order|buy|bought|pay|paid)/,
  ],
  ["knowledge", /^(?:what|how|when|where|who|which|why|do|does|can|is|are|should|search|look up|find)\b|\?$/],
];

function wishOf(text: string): Wish {
  const lower = text.toLowerCase().replace(/^(?:also|just) /, "");
  return WISHES.find(([, words]) => words.test(lower))?.[0] ?? "unknown";
}

/** Splits "refund the mug and draft an apology" into its requests. */
export function readRequest(request: string): Clause[] {
  const parts = ["", ...request.replace(/’/g, "'").replace(/\s+/g, " ").split(BETWEEN)];
  const clauses: Clause[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [joint = "", part = ""] = parts.slice(at);
    const last = clauses.at(-1);
    const dictating =
      (last?.wish === "reply" || last?.wish === "forward") && DICTATES.test(last.text) && !/then/i.test(joint);
    // "Forward this and tell them…" speaks of the contact.
    const toContact = last?.wish === "forward" && /^(?:tell|let)\b(?! the customer)/i.test(part);
    const text = part.replace(POLITE, "").trim();
    if (last && (dictating || toContact)) last.text += joint + part;
    else if (text) clauses.push({ wish: wishOf(text), text });
  }
  return clauses;
}

function clauseFor(wish: Wish, request: string): string {
  const clauses = readRequest(request);
  const own = clauses.filter((clause) => clause.wish === wish);
  return (own.length > 0 ? own : clauses.slice(0, 1)).map(({ text }) => text).join(" and ");
}

export const refundClause = (request: string): string => clauseFor("refund", request).toLowerCase();
export const forwardClause = (request: string): string => clauseFor("forward", request);
export const replyClause = (request: string): string => clauseFor("reply", request);
