import { speaksOfExchange } from "./acts";
import { type Clause, says } from "./clauses";

const POLITE_IF =
  /\b(?:(?:wonder\w*|know|ask\w*|see|check|grateful|great|appreciate\w*(?: it)?|sorry|apologies|even|mind|ok|okay|alright) if|if (?:at all |its |it is |that is |thats |this is )?(?:possible|ok|okay|alright|fine|needed|necessary|required|easier|not too|not a problem|no trouble|allowed)|if (?:you|u) (?:could|can|would|need|dont mind|please|want|require)|if i (?:may|can|could)|if (?:that|it) helps)\b/g;
const CONDITION = /\b(?:if|unless|otherwise|in case|or else|failing that|should (?:it|that|this))\b/;
const TENTATIVE =
  /\b(?:might|maybe|perhaps|may (?:want|need|have|return)|thinking (?:of|about)|considering|not sure|whether|before i|dont think|doubt|(?:do|should|must|would|will) i (?:have|need) to (?:return|send)|should i|was going to|thought (?:of|about)|(?:wanted|planned|meant|intended|about) to (?:\S+ ){1,8}but|tempted|probably|decid(?:e|ing))\b/;
const PARTIAL =
  /\b(?:partial\w*(?! (?:return|order))|part refund|price (?:difference|match|drop\w*|adjustment)|the difference|overcharg\w+|(?:charged|billed) (?:me )?(?:twice|double|too much)|(?:double|duplicate) (?:charge|bill|payment)\w*)\b/;
const SHARE =
  /%|\b(?:percent|per cent|half|part of|portion|a bit|a little|something off|(?<!\b(?:send|ship|post)\w{0,4} )something back|some (?:of (?:my|the) )?money|discount|coupon|tax|vat|store credit)\b/;

const SOMEONE_ELSE =
  /^(?:he|she|(?:the|your|my|a) (?:\S+ )?(?:courier|driver|carrier|postman|neighbou?r|site|website|page|agent|colleague|friend))\b/;
const OFFER = /^(?:i (?:can|could)|(?:im |i am )?(?:happy|willing) to) (?:return|send|ship|post|bring)\b/;
const REPAIR = /\b(?:(?:you|please) (?:repair|fix)|(?:get|have) (?:\S+ ){1,2}(?:repaired|fixed)|for (?:a )?repair)\b/;
export const MONEY_WORD = /\b(?:refund\w*|money|reimburs\w+)\b/;

/** The words of each sentence, with the conjunctions between its clauses put back. */
function sentenceTexts(clauses: Clause[]): Map<Clause["sentence"], string> {
  const texts = new Map<Clause["sentence"], string>();
  for (const { sentence, opener, text } of clauses)
    texts.set(sentence, `${texts.get(sentence) ?? ""} ${opener} ${text}`);
  return texts;
}

/** The refund clauses that depend on something, are undecided, or only speak of a return without asking for one. */
export function conditionalRequests(clauses: Clause[]): Clause[] {
  const hedged = new Set<Clause["sentence"]>();
  for (const [sentence, text] of sentenceTexts(clauses)) {
    const plain = text.replace(/ {2,}/g, " ").replace(POLITE_IF, "");
    if (CONDITION.test(plain) || TENTATIVE.test(plain)) hedged.add(sentence);
  }
  const offersChoice = (text: string): boolean =>
    /\bor\b/.test(text) && (speaksOfExchange(text) || /^or\b|\b(?:repair|fix)|\bITEM or (?:the |my )?ITEM/.test(text));
  const wantsRepair = says(clauses, REPAIR);
  const isNoRequest = (text: string): boolean =>
    SOMEONE_ELSE.test(text) || OFFER.test(text) || (wantsRepair && !MONEY_WORD.test(text));
  return clauses.filter(
    ({ act, sentence, text }) => act === "refund" && (hedged.has(sentence) || offersChoice(text) || isNoRequest(text)),
  );
}

/** The reader can only choose whole units, so any share of a price is for a person to work out. */
export function asksForShare(clauses: Clause[]): boolean {
  return clauses.some(({ act, text }) => PARTIAL.test(text) || (act === "refund" && SHARE.test(text)));
}
