/** What one clause does. The first seven are asks; the rest are things said along the way. */
export type Act =
  | "refund"
  | "status"
  | "policy"
  | "exchange"
  | "cancel"
  | "tracking"
  | "account"
  | "change"
  | "keep"
  | "retract"
  | "returned"
  | "expect"
  | "fault"
  | "praise"
  | "purchase"
  | "none";

/** Up to `most` words. Every gap in these patterns is bounded, which keeps matching linear. */
const gap = (most: number): string => `(?:\\S+ ){0,${most}}`;
const any = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`);

const PAYBACK = "(?:refunds?|reimbursements?|compensations?|rebates?|restitutions?|repayment|money back)";
const PAID_BACK = "(?:refunded|reimbursed|credited|repaid|paid back)";
const REFUND = any(
  PAYBACK,
  PAID_BACK,
  "refunding|reimburs(?:e|ing)|rebating|compensat(?:e|ing)|repay|rma",
  "(?<!\\bin )return(?:ing)?(?! (?:address|customer|home|from (?:holiday|vacation|work|my trip)|(?:my|your|the) call|to (?:work|your|my (?:\\S+ )?(?:plan|account|home)|the (?:site|office|page))))",
  "(?:be|get|want|like|need) (?:\\S+ ){0,3}returned",
  `(?:send|sending|ship|shipping|give|giving|take|taking|bring|mail|mailing|post|posting) (?!me an? )${gap(4)}back(?! (?:support|pain|to me|(?:my|the) (?:review|comment|complaint|account)))`,
  "(?<!(?:pain|problem) (?:is )?)(?:go|goes|going|sent|coming) back(?! (?:to (?:work|school|normal|the)|in stock))",
  "(?:pay me|MONEY|money|(?<=my |the )cash|payment) (?:put |sent |transferred )?back|back my money|(?:want|need|give me|recover|reclaim) my money",
  "credit (?:me|back|it|PAY|(?:my|the|our) (?!card number))|reverse (?:the|this|that|my) (?:charge|payment)",
);
const EXCHANGE = any(
  "exchang\\w+|replac\\w+|swap\\w*|resend|reship",
  `(?:send|ship|want|like|need|get|have) ${gap(2)}(?<!(?:tried|bought) )(?:another|a new|new ones?|a different|the (?:right|correct)|an? (?:bigger|smaller|larger|working))(?! (?:account|password|address|invoice|order|user|profile|email|shipping|delivery|payment))`,
  `(?:send|ship) (?:me )?an? ${gap(3)}instead`,
  "(?:change|modify|switch|trade) (?:\\S+ )?(?:ITEM|product|size)|for an? (?:bigger|smaller|larger|different|new)",
);
const THE_ORDER =
  "(?:(?:my|the|this|that) (?:\\S+ )?(?:order|purchase)|(?:my |the |this )?ORDER|(?:order|purchase)(?= (?:number|anymore)|$))";
const CANCEL = any(
  `(?<!(?:got|was|were) )cancel\\w*(?! ${gap(2)}(?:account|subscription|newsletter|membership|profile|fees?|charges?|penalt\\w+))`,
  `(?:no longer|dont|do not) (?:want|need) ${THE_ORDER}|(?:stop|annul|call off|revoke|withdraw) ${THE_ORDER}`,
  `(?:cant|cannot|can not|no longer|unable to|not able to) (?:afford|pay for) ${THE_ORDER}`,
);
const KEEP = any(
  "keep(?:ing)?(?! (?:me|getting|you|up|in mind|on|an eye|\\w+ing))|kept|stays?|staying|hold(?:ing)? on ?to|hang(?:ing)? on ?to|leave (?:the |my )?ITEM",
);
const FAULT = any(
  "broke\\w*|damaged?|faulty|defect\\w*|crack\\w*|chip(?:ped)?|dent(?:ed)?|scratch\\w*|torn|ripped|leak\\w*|wrong|missing",
  "shattered|smashed|snapped|stain(?:ed|s)?|dead|died|stopped|fail\\w*|useless|terrible|awful|poor|flimsy|wobbl\\w+|flicker\\w*",
  "disappoint\\w*|unhappy|hate|fell apart|falling apart|in pieces|mistake|problems?|issues? with|lost|smells|nois[ey]|(?:feels?|looks?) cheap|uncomfortable",
  "junk|rubbish|garbage|trash|horrible|bad|unusable|split|splinter\\w*|crushed|bent|rust\\w*|duplicate|regret|dislike|nothing like|no (?:use|good|room)|neither|nor",
  "(?:(?!better|nicer|faster|sooner)\\w+er|(?:more|less) \\w+) than (?:i |we )?(?:expected|described|advertised|pictured|thought)",
  "too (?!$)\\w+|no longer|changed my mind|never|not|isnt|arent|wasnt|werent|doesnt|dont|didnt|wont|cant|hasnt|havent",
);
const PRAISE = any(
  "love[ds]?|lovely|great|fine|perfect\\w*|good(?! money)|excellent|wonderful|fantastic|amazing|brilliant|beautiful|nice|ok|okay",
  "happy with|pleased with|works|(?<=\\b(?:i|we|really|do) )like (?:the|my)|enjoy\\w*|intact",
);
const NO_COMPLAINT = any(
  "no (?:problems?|issues?|complaints?)|nothing (?:is )?wrong|not (?:broken|damaged|faulty|bad|a problem)",
  "(?:cant|cannot|not) (?:fault|complain)|never (?:\\S+ ){0,3}(?:trouble|problems?|issues?|down|fail\\w*|better)|too (?:good|nice)|not be (?:happier|better)",
);

const STATUS = any(
  `(?:where|wheres|when|status|track\\w*|updates?|news|eta|happened|happening|chas\\w+|follow\\w* up)(?! (?:to|can|do|should|could|i)\\b) ${gap(6)}(?:my|the|our|that|a) (?:\\S+ )?${PAYBACK}`,
  `(?:track\\w*|follow|status of|(?:news|updates?|(?:anything|something) (?:new|wrong)) (?:on|with|about|of|regarding|in)) ${gap(2)}${PAYBACK}`,
  `(?:my|the) ${PAYBACK} (?:of \\S+ )?(?:(?:has|had|have) been|was|is (?:being|taking|late|delayed|overdue|ready))|(?:said|told me) ${gap(4)}${PAID_BACK}`,
  `(?:where|wheres) (?:is )?my money|when (?:will|do|can|should) i ${gap(3)}(?:${PAYBACK}|${PAID_BACK}|money)`,
  `(?:wait\\w*|awaiting|promised|expecting|anticipating) ${gap(4)}${PAYBACK}`,
  `(?:havent|hasnt|not|never|didnt|yet to) (?:yet |still |even )?(?:received?|got|gotten|get|seen?|had|been) ${gap(2)}(?:${PAYBACK}|${PAID_BACK})`,
  `(?:still no|no sign of|status of|check(?:ing)? (?:on )?(?:my|the)) ${gap(2)}(?:${PAYBACK}|return)`,
  `(?:${PAYBACK}|my return) ${gap(5)}(?:status|pending|hasnt|has not|still|yet|not (?:received|credited|arrived|showing)|never (?:came|arrived))`,
  `(?:has|was|is|did) (?:my|the) (?:${PAYBACK}|return)|has it been (?:processed|refunded)|(?:have|did) you (?:\\S+ )?(?:refunded|(?:received?|get|got|process(?:ed)?|issued?) (?:my|the) (?:${PAYBACK}|return))`,
);
const POLICY = any(
  `(?:${PAYBACK}|returns?|exchanges?|cancellation) ${gap(2)}(?:polic\\w+|guarantee|terms|window|period|rules|conditions)|polic\\w+ (?:on|for|of|about|regarding)|(?:conditions|rules|terms) (?:for|of|on) ${gap(2)}(?:${PAYBACK}|returns?)`,
  `(?:what|which) (?:\\S+ )?(?:cases?|situations?|circumstances|conditions)|eligible for|when (?:am i entitled|i can (?:ask|request))|refundable|returnable|reimbursable`,
  `how (?:long|many days|much time) ${gap(8)}(?:${PAYBACK}|${PAID_BACK}|returns?)|(?:refunds|reimbursements) ${gap(1)}(?:take|arrive)|how (?:do|does) ${gap(2)}(?:${PAYBACK}|returns?) work`,
  `do you (?:\\S+ )?(?:accept|offer|allow|do|give|take|have) ${gap(2)}(?:${PAYBACK}|returns|exchanges)`,
  `(?:are|is) (?:returns|return shipping|refunds)|who pays|(?:pay|charge) for (?:the )?returns?`,
  "(?:cancellation|termination|withdrawal|exit) (?:fees?|charges?|penalt\\w+)",
);
const GENERAL_CASE = any(
  `(?:can|could|may|do|does|are|is|would) ${gap(7)}(?:(?:sale|clearance|discounted|opened|used|worn|custom|personali[sz]ed) (?:items?|goods|products?)|(?:return|exchange|send) (?:something|anything)|in general|(?:items|products|gifts) be|without (?:a|the) receipt|after (?:\\S+ )?(?:days|weeks|using|opening))`,
);
const PARCEL = "(?:ORDER|orders?|purchase|parcel|package|delivery|shipment|ITEM|product|item)";
const TRACKING = any(
  `(?:where|wheres|status|track\\w*|locat(?:e|ing|ion)|eta|arrival|updates? on|trace|delay) ${gap(5)}${PARCEL}(?! (?:address|options?|methods?))`,
  `(?:find(?:ing)?|check(?:ing)?(?: on)?|what about|how many (?:more )?days for) ${THE_ORDER}(?! (?:invoice|bill|receipt))|out for delivery|how long ${gap(2)}(?:my ${PARCEL}|ORDER)|^track$`,
  `(?:${PARCEL}|ordered) ${gap(3)}(?:status|eta|delayed|late|stuck|pending|(?:shipped|dispatched|delivered) or not|(?:not|hasnt|never|didnt) (?:yet |been )?(?:arrived?|come|came|deliver\\w*|received?|shipped|dispatched|reached|here))`,
  `when ${gap(6)}(?:arriv(?:es?|ing)|ship(?:ped)?|deliver(?:ed)?|dispatch(?:ed)?|(?:get|receive) (?:my|it|the))|tracking (?:number|link|info\\w*)`,
  "(?:not|never|havent|hasnt) (?:yet |been )?(?:delivered|dispatched|shipped|received (?:it|yet))|(?:the|delivery|need) status|delivery date|^(?:still )?not (?:yet )?received$|still (?:\\S+ ){0,2}(?:processing|in transit|unfulfilled)|(?:ORDER|order) still (?:shows|says)",
  `(?:havent|not|didnt|never) (?:yet )?(?:received?|got|get|getting) ${gap(2)}${PARCEL}|waiting (?:for |on )?${gap(2)}${PARCEL}|(?:has|^is) ${gap(2)}(?:shipped|dispatched|been (?:shipped|dispatched|sent))`,
);
const RETRACT = any(
  "never ?mind|disregard (?:my|the|that|this) (?:\\S+ )?(?:request|e?mail|message)|forget (?:it|that|about)|scratch that|hold off|(?:dont|do not) (?:do|process) anything",
  `(?:cancel|withdraw\\w*|ignore|drop|close|stop) (?:my|the|that|this) (?:\\S+ )?(?:return|refund)(?: request)?|withdraw\\w* ${gap(2)}request`,
);
const RETURNED = any(
  `(?:i|we|ive|have|already|was|were) (?:\\S+ )?(?:returned|refunded)|^returned|(?:sent|shipped|posted|mailed) (?:\\S+ ){1,3}back|(?:i|ive|have) sent back`,
  `(?:thanks|thank you) for ${gap(2)}(?:${PAYBACK}|refunding)|(?:got|received) (?:my |the |your |a )?${PAYBACK}|had to (?:return|send)|${PAYBACK} (?:has )?(?:arrived|came|received|went through)|you (?:\\S+ )?refunded`,
);

const NEGATED =
  /\b(?:dont|not|no|never|wont|without|nor|didnt|neither|shouldnt|wouldnt|too (?:good|nice))(?: (?:really|actually|even|longer|want|wanting|wish|need|needs|like|to|a|an|any|the|my|be|being|asking|asked|ask|expect|expecting|for|looking|after|going|interested|in|requesting|me|you|it|ITEM|have|plan|planning|on|intend|mean|trying|bother|with|issue|process|get|send|or|refund|replacement|exchange)){0,7} $/;
const UNWANTED = /^ (?:\S+ ){0,2}(?:not|isnt|no longer|wont be) (?:needed|necessary|required|wanted|what)\b/;

/** Whether the clause asks for the thing, turns it down, or does not speak of it. */
function stance(text: string, pattern: RegExp): "asked" | "declined" | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  const end = match.index + match[0].length;
  const before = text.slice(Math.max(0, match.index - 80), match.index);
  return NEGATED.test(before) || UNWANTED.test(text.slice(end, end + 60)) ? "declined" : "asked";
}

export function isFault(text: string): boolean {
  return FAULT.test(text) && !NO_COMPLAINT.test(text);
}

/** The order of the tests matters: "where is my refund" and "refund policy" hold the word for a request too. */
export function actOf(text: string): Act {
  if (RETRACT.test(text)) return "retract";
  const refund = stance(text, REFUND);
  const specific = /\b(?:ITEM|ORDER)\b/.test(text);
  if (STATUS.test(text) && !/\bhow long\b.{0,40}\b(?:a refund|refunds)\b/.test(text)) return "status";
  const underPolicy =
    refund && specific && /\b(?:under|per|within|according to|in line with) (?:your|the)\b/.test(text);
  if (POLICY.test(text) && !underPolicy) return "policy";
  if (RETURNED.test(text) && !/\b(?:want|like|need|get|be)\b/.test(text)) return "returned";
  const exchange = stance(text, EXCHANGE);
  if ((refund || exchange) && !specific && GENERAL_CASE.test(text)) return "policy";
  if (refund === "declined") return "keep";
  if (exchange === "asked" && !(refund && /\bor\b|\breplacement ITEM\b/.test(text))) return "exchange";
  if (refund) return /\bexpect an? (?:\S+ ){1,2}of(?: (?:MONEY|\d+|dollars|euros))?$/.test(text) ? "expect" : "refund";
  if (stance(text, CANCEL) === "asked") return "cancel";
  if (stance(text, KEEP) === "asked") return "keep";
  if (TRACKING.test(text)) return "tracking";
  if (/\b(?:accounts?|password|log ?in|sign ?(?:in|up)|regist\w+|profile|newsletter|unsubscribe)\b/.test(text))
    return "account";
  if (/\b(?:change|modify|update|edit|correct) (?:\S+ ){0,3}(?:address|payment|ORDER|order)\b/.test(text))
    return "change";
  if (exchange === "declined" || isFault(text)) return "fault";
  if (PRAISE.test(text) || NO_COMPLAINT.test(text)) return "praise";
  return /\b(?:ordered|bought|purchased|received|got|arrived|came|delivered|contain\w*|included?|had)\b/.test(text)
    ? "purchase"
    : "none";
}

export function declinesExchange(text: string): boolean {
  return stance(text, EXCHANGE) === "declined";
}

export function speaksOfExchange(text: string): boolean {
  return stance(text, EXCHANGE) === "asked";
}
