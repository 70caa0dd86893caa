import type { Act } from "./acts";
import type { Clause } from "./clauses";
import type { Mention } from "./mentions";
import { opensWithUnknown } from "./unknown-items";
import { AUXILIARIES, DETERMINERS, PADDING, PREPOSITIONS, PRONOUNS } from "./vocabulary";

const CARRIED = new Set<Act>(["refund", "keep", "exchange", "cancel", "change", "returned", "status", "tracking"]);
const THING = /^(?:ITEM|SHIPPING|ORDER)$/;
const POINTS_AT =
  /^(?:(?:they|these|the items?(?: in question)?) (?:are|is)|it is|its|theyre|(?:i|we) (?:want|need|would like)|id like) /;
export const ADDS = /\b(?:also|too(?! (?!please|from|ORDER)\w)|same (?:for|goes|with)|add|either|forgot)\b/;

function hasVerb(words: string[]): boolean {
  return words.some((word) => AUXILIARIES.has(word) || (PRONOUNS.has(word) && word !== "it" && word !== "me"));
}

/** A clause that only names something: "the clock from last week", "not the shipping". */
export function isBare(clause: Clause): boolean {
  const words = clause.text.replace(POINTS_AT, "").split(" ");
  const at = words.findIndex((word) => THING.test(word));
  const isFiller = (word: string): boolean =>
    DETERMINERS.has(word) ||
    PADDING.has(word) ||
    PREPOSITIONS.has(word) ||
    /^(?:not|without|including|PAY|MONEY|or|[a-z]+ly)$/.test(word);
  if (at < 0 || !words.slice(0, at).every(isFiller) || hasVerb(words)) return false;
  const next = words[at + 1];
  if (
    CARRIED.has(clause.act) ||
    (next && /^(?:fault|praise)$/.test(clause.act) && !/^(?:not|without)$/.test(words[0] ?? ""))
  )
    return false;
  return !next || isFiller(next) || THING.test(next) || /^(?:ordered|bought|purchased|instead)$/.test(next);
}

/** In "the lamp and the mug are fine" and "the lamp I'm keeping", the verb comes after the item. */
function leansOn(clause: Clause, next: Clause, carried: Act | undefined): boolean {
  if (next.sentence !== clause.sentence) return false;
  if (clause.mentions.length === 0) {
    const introduces = /^(?:for|on|from) ORDER$/.test(clause.text) && /^[;.]$|and$/.test(clause.opener);
    return (!carried || introduces) && (CARRIED.has(next.act) || !!next.borrowed);
  }
  if (next.mentions.length === 0) {
    const decides =
      /^(?:refund|keep|exchange|praise)$/.test(next.act) &&
      !/\b(?:everything|rest|else|others?|SHIPPING)\b/.test(next.text);
    return (
      decides &&
      /^(?:|-|\(|:|which)$/.test(next.opener) &&
      !/^(?:thank|if)/.test(next.text) &&
      !(carried && /\b(?:not|no|dont)\b/.test(next.text) && /refund|replace/.test(next.text) && next.opener === "")
    );
  }
  if (!/^(?:,|and|, and)$/.test(next.opener) || (carried && clause.opener === "and")) return false;
  if (next.borrowed) return true;
  return (
    /^(?:the |my )?ITEM (?!(?:is|was|has|isnt|doesnt|i)\b)\w/.test(next.text) &&
    !isBare(next) &&
    (!carried || next.opener === "and")
  );
}

/** Gives each clause that only names something the act of the list that it stands in. */
export function spreadActs(clauses: Clause[]): void {
  const carriedAt: (Act | undefined)[] = [];
  let carried: Act | undefined;
  let lastAsk: Act | undefined;
  let previous: Clause | undefined;
  const inherited = new Map<Clause, Act>();
  for (const [at, clause] of clauses.entries()) {
    const bare = isBare(clause);
    const unknown =
      clause.mentions.length === 0 &&
      !hasVerb(clause.text.split(" ")) &&
      !CARRIED.has(clause.act) &&
      (clause.act !== "praise" || DETERMINERS.has(clause.tokens[0]?.word ?? "")) &&
      opensWithUnknown(clause);
    if (clause.sentence !== previous?.sentence) {
      const goesOn =
        (bare || unknown) &&
        (ADDS.test(clause.text) || /^(?:and|plus|except|but)$/.test(clause.opener) || /^not /.test(clause.text));
      if (goesOn) carried = lastAsk;
      else if (!clause.sentence.listed && !previous?.sentence.raw.endsWith(":")) carried = undefined;
    }
    carriedAt.push(carried);
    const excepted =
      clause.opener === "except" || (clause.opener === "but" && !/\b(?:also|only|just)\b/.test(clause.text));

    if (bare && /^(?:not|without)\b/.test(clause.text)) {
      carried = "keep";
      inherited.set(clause, carried);
    } else if ((bare || unknown) && excepted) {
      carried = carried === "refund" ? "keep" : undefined;
      inherited.set(clause, carried ?? "fault");
    } else if (bare || (unknown && continuesList(clause, previous, clauses[at + 1]))) {
      const sameTalk = previous?.sentence === clause.sentence && previous.mentions.length > 0 && previous.act;
      const act = carried ?? (sameTalk && previous ? (inherited.get(previous) ?? previous.act) : undefined);
      if (act && act !== "none") inherited.set(clause, act);
    } else if (CARRIED.has(clause.act)) {
      const aside = carried && clause.mentions.length === 0 && /^(?:not|no|without) /.test(clause.text);
      if (!aside) carried = lastAsk = clause.act;
    } else if (clause.mentions.length > 0 && !clause.sentence.listed) carried = undefined;
    else if (
      carried &&
      clause.sentence.listed &&
      clause.opener === "." &&
      clause.mentions.length > 0 &&
      clause.act !== "praise"
    )
      inherited.set(clause, carried);
    previous = clause;
  }
  // Backwards, so that a verb reaches every item of the list before it.
  for (let at = clauses.length - 2; at >= 0; at--) {
    const [clause, next] = [clauses[at], clauses[at + 1]];
    if (!clause || !next || !isBare(clause) || clause.opener === "except" || /^not /.test(clause.text)) continue;
    if (!leansOn(clause, next, carriedAt[at])) continue;
    inherited.delete(clause);
    Object.assign(clause, { act: next.act, borrowed: true });
  }
  for (const [clause, act] of inherited) Object.assign(clause, { act, borrowed: true });
  countRepeats(clauses);
}

/** After a dash or "because" comes a reason. After "and" or on a new bullet comes another item. */
function continuesList(clause: Clause, previous: Clause | undefined, next: Clause | undefined): boolean {
  const endsInVerb = /^(?:the|my) (?:\S+ ){1,3}\w+(?:s|ed)\b/.test(clause.text);
  if (/^[,;]$/.test(clause.opener) && endsInVerb && !previous?.borrowed && next?.sentence !== clause.sentence)
    return false;
  if (clause.opener === ".") return clause.sentence.listed || ADDS.test(clause.text);
  if (clause.opener === ":") return previous?.mentions.length === 0 && !/\breasons?$/.test(previous.text);
  if (/^(?:thank|hi|hello|regards|cheers|best)/.test(previous?.text ?? "")) return false;
  return (
    /^(?:,|;|and|, and|plus)$/.test(clause.opener) &&
    (clause.act === "none" || DETERMINERS.has(clause.tokens[0]?.word ?? ""))
  );
}

/** A list that names the same thing twice asks for two. */
function countRepeats(clauses: Clause[]): void {
  const seen = new Map<string, Mention[]>();
  const groups: Mention[][] = [];
  for (const [at, { act, borrowed, opener, mentions }] of clauses.entries()) {
    const previous = clauses[at - 1];
    const closesList = previous?.borrowed && previous.act === act && act !== "refund" && opener.endsWith("and");
    if (!borrowed && !closesList) seen.clear();
    for (const mention of mentions) {
      const [product] = mention.products;
      if (mention.count !== undefined || !product) continue;
      const key = [...mention.name, ...(product.variant.size > 0 ? mention.details : [])].join(" ");
      const group = seen.get(key) ?? [];
      if (group.push(mention) === 2) groups.push(group);
      seen.set(key, group);
    }
  }
  for (const group of groups) for (const mention of group) mention.count = group.length;
}
