import { isOrdinary, wordSet } from "./vocabulary";

const KEY_WORDS = wordSet(`refund refunds refunded return returns returned returning reimburse reimbursed reimbursement
  reimbursements compensation restitution rebate cancel cancelling canceling cancelled canceled cancellation exchange
  replace replaced replacement policy guarantee status order purchase waiting expect expecting tracking delivery delivered received account
  password money situations circumstances cases keeping except`);

/** Real words one slip away from a key word. */
const NEIGHBOURS =
  wordSet(`cancer police statue states older odder monkey walking wailing wanting writing washing tracing
  trucking relate rebuke causes cares cakes cages canes capes caves case cashes expert excerpt keeling expects expected
  exchanged exchanges replaces reimburses compensations restitutions rebates replacements guaranteed guarantees deliver
  accounts delivers receives receiver situation refunding refined refuted refused excepting cancels cancellations`);

const SHORTHAND = new Map(
  Object.entries({
    oder: "order",
    ur: "your",
    u: "you",
    r: "are",
    em: "them",
    gray: "grey",
    wooden: "wood",
    colour: "color",
    fo: "of",
  }),
);

/** One letter added, dropped or changed, or two swapped. */
function oneSlipApart(a: string, b: string): boolean {
  if (a[0] !== b[0] || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (a.length !== b.length)
    return a.slice(at + Number(a.length > b.length)) === b.slice(at + Number(b.length > a.length));
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return a.slice(at + (swapped ? 2 : 1)) === b.slice(at + (swapped ? 2 : 1));
}

/** Repairs only the words that intents turn on. */
export function respell(word: string): string {
  if (word.length < 5) return SHORTHAND.get(word) ?? word;
  if (KEY_WORDS.has(word) || NEIGHBOURS.has(word) || isOrdinary(word)) return word;
  for (const key of KEY_WORDS) if (oneSlipApart(word, key)) return key;
  return SHORTHAND.get(word) ?? word;
}
