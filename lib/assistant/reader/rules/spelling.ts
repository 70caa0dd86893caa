import { isOrdinary, wordSet } from "./vocabulary";

const KEY_WORDS = wordSet(`refund refunds refunded return returns returned returning reimburse reimbursed reimbursement
  reimbursements compensation restitution rebate cancel cancelling canceling cancelled canceled cancellation exchange
  replace replaced replacement policy guarantee status order purchase waiting expect expecting tracking delivery delivered received account
  password money situations circumstances cases keeping except track locate updates processed`);

/** Real words one slip away from a key word. */
const NEIGHBOURS =
  wordSet(`cancer police statue states older odder monkey walking wailing wanting writing washing tracing
  trucking relate rebuke causes cares cakes cages canes capes caves case cashes expert excerpt keeling expects expected
  exchanged exchanges replaces reimburses compensations restitutions rebates replacements guaranteed guarantees deliver
  accounts delivers receives receiver situation refunding refined refuted refused excepting cancels cancellations
  tack trick truck trace tracks locale located update updated processes possessed professed`);

/** Too short or too common to repair freely. They are only told from a neighbour, or put back in order. */
const SMALL_KEYS = wordSet("what which when where long back take news eta want need help check see get obtain");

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

/** "trackorder" and "arefund" are two words each. */
function splitInTwo(word: string): string[] | undefined {
  const isKey = (part: string): boolean =>
    [part, part.replace(/s$/, "")].some((form) => KEY_WORDS.has(form)) || (SMALL_KEYS.has(part) && part !== "back");
  const isWord = (part: string): boolean => /^(?:a|i|..+)$/.test(part) && !part.endsWith("ly") && isOrdinary(part);
  for (let at = 1; at < word.length; at++) {
    const halves = [word.slice(0, at), word.slice(at)];
    if (halves.some(isKey) && halves.every((half) => isKey(half) || isWord(half))) return halves;
  }
  return undefined;
}

/** Repairs only the words that intents turn on. */
export function respell(word: string): string[] {
  const known = word.length < 4 || [KEY_WORDS, NEIGHBOURS, SMALL_KEYS, SHORTHAND].some((words) => words.has(word));
  if (known || isOrdinary(word)) return [SHORTHAND.get(word) ?? word];
  for (const key of KEY_WORDS) if (oneSlipApart(word, key)) return [key];
  const swaps = Array.from(word.slice(1), (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
  const unswapped = swaps.find((swap) => SMALL_KEYS.has(swap) || KEY_WORDS.has(swap));
  return unswapped ? [unswapped] : (splitInTwo(word) ?? [word]);
}
