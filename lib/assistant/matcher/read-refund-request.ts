import { clauseFor } from "@/lib/assistant/planner/rules/read-request";

export type RefundWishes = {
  /** What is left once verbs, shipping, the order and any reason are taken out. Empty when no item is named. */
  items: string;
  /** Undefined when the request does not say. */
  shipping: boolean | undefined;
  namesOrder: boolean;
  /** It speaks of a refund already known, as "it" does. */
  refersBack: boolean;
  change: "add" | "add_more" | "remove" | "replace" | null;
};

const SHIPPING = "(?:the |their |any )?(?:shipping|postage|delivery)(?: (?:fees?|costs?|charges?))?";
const LESS =
  "not|no|without|w/o|minus|less|except(?: for)?|excl(?:\\.|uding|ude)?|apart from|other than|drop|remove|skip|keep|(?:take|leave) (?:off|out)";
const NO_SHIPPING = new RegExp(
  [
    `\\b(?:${LESS}|but|n?or|(?:we )?(?:don'?t|do not|won'?t) (?:refund|include|cover|pay)) ${SHIPPING}`,
    `\\b(?:take|leave) ${SHIPPING} (?:off|out)`,
    `\\b${SHIPPING} (?:is not|isn'?t|is non|not|excluded|stays).*`,
  ].join("|"),
);
/** Only as a thing to refund. In "damaged in delivery" it is none. */
const WITH_SHIPPING = new RegExp(
  `(?<=^|[+&] ?|\\b(?:and|plus|with|incl\\.?|including|include|add|refund|also|about|for|only|just) )${SHIPPING}(?=\\W*$|,| (?:too|as well|only|and|on|from|for|of|included|#?\\d))`,
);
const REASON =
  /,? (?:because|since|as (?:it|they)|(?:it|they|which|that) (?:broke|was|were|is|arrived|came)|damaged in|lost in)\b.*/;
const ORDER =
  /\b(?:(?:on|from|for|of) )?(?:(?:the|this|their) )?(?:(?:other|last|latest|newest|recent|previous|earlier|older|oldest|first|second|same) )?(?:order|purchase)\b(?: (?:no\.?|number))?(?: #?[\w-]*\d[\w-]*)?|(?:\b(?:on|from|for|of) )?#[\w-]+/g;
const SUM =
  /[$€£¥%]|\d[.,]\d\d\b|\b(?:minus|less) (?:an? )?\d|\b\d+ (?:for|on|off|back|to)\b|^refund \d+\W*$|\bhalf(?: (?:of|the|price|off|back)\b|\W*$)|\b(?:partial|percent|goodwill|restocking|dollars?|euros?|pounds?|bucks|usd|eur|gbp)\b/;
const VERBS =
  /\b(?:refund(?:ed)?|reimburse|credit|return|prepare|propose|issue|process|start|create|give|do|please|actually|instead|rather|also|too|as well|add|another|more|include[ds]?|including|incl|(?:what|how) about|make (?:it|that)|change (?:it|that) to|(?:the )?customer(?:'s)?|them|him|her|their|(?:a|the) (?=refund)|ok(?:ay)?|sorry|i meant?|money back|now)\b/g;
const JOINTS = "and|but|with|plus|for|of|only|just";
const NO_ITEM = new RegExp(`^(?:\\W|\\b(?:it|this|that|the|${JOINTS}|what (?:they|he|she) (?:asked|wants?))\\b)*$`);
const REMOVES = new RegExp(
  `^(?:\\W|\\b(?:it|this|but)\\b)*(?:${LESS}|(?:take|leave)(?= .* (?:off|out)$)) (.*?)(?: (?:off|out))?$`,
);

/** Reads a member of staff's words for a refund. "amount" means that they name a sum or a share, and no items. */
export function readRefundRequest(typed: string): RefundWishes | "amount" | "unclear" {
  const whole = clauseFor("refund", typed).toLowerCase();
  if (SUM.test(whole)) return "amount";
  const request = whole.replace(NO_SHIPPING, "").replace(REASON, "");
  const shipping = NO_SHIPPING.test(whole) ? false : WITH_SHIPPING.test(request) || undefined;
  const words = request
    .replace(WITH_SHIPPING, "")
    .replace(
      /\b(?:a )?full refund\b|\bin full\b|\b(?:the )?(?:whole|entire) (?:order|thing)\b|\b(?:the rest|the remainder)\b/,
      "everything",
    )
    .replace(VERBS, "")
    .replace(/\s+/g, " ");
  const items = words
    .replace(ORDER, "")
    .replace(new RegExp(`(?:[\\s,.!?+&]|\\b(?:${JOINTS})\\b){1,20}$`), "")
    .trim();
  if (new RegExp(SHIPPING).test(items)) return "unclear";

  const removed = REMOVES.exec(items)?.[1];
  const adds = /^(?:and|plus|what about|how about|with)\b|\b(?:also|too|as well|add|include)\b/.test(request);
  const replaces = !/^(?:refund|reimburse|credit)\b/.test(request) || /\binstead\b/.test(request);
  return {
    items: NO_ITEM.test(items) ? "" : (removed ?? items),
    shipping,
    namesOrder: words.search(ORDER) >= 0,
    refersBack: /\b(?:it|this|that|with|including)\b/.test(request.replace(ORDER, "")),
    change: removed
      ? "remove"
      : /\b(?:another|more)\b/.test(request)
        ? "add_more"
        : adds
          ? "add"
          : replaces
            ? "replace"
            : null,
  };
}
