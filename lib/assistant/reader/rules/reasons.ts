import type { Clause } from "./clauses";

/** The most telling reason comes first: a cracked mug is also no longer wanted. */
const REASONS = Object.entries({
  "not delivered": "(?:never|not|hasnt|havent|didnt) (?:been )?(?:arrived?|came|delivered|(?:turned|showed) up)",
  "wrong size": "wrong size|too (?:small|big|large|tight|loose)|(?:not|doesnt|dont|didnt) fit(?! (?:my|our|in|the))",
  "wrong item": "wrong (?:ITEM|item|product|one|color|model)|(?:not|isnt) what i ordered",
  damaged: "damaged|broken|crack(?:ed)?|chip(?:ped)?|dent(?:ed)?|scratch(?:ed)?|torn|ripped|shattered|smashed|splinter",
  faulty:
    "faulty|defective|broke|leak\\w*|flicker\\w*|fell apart|stopped working|(?:not|doesnt|dont|wont) (?:work(?:ing)?(?! (?:out|for))|charge(?! me)|turn on)",
  "not as described": "(?:not|isnt|arent) as (?:described|pictured|advertised)|nothing like the",
  "no longer wanted":
    "changed my mind|no longer (?:need|want)\\w*|(?:dont|not) (?:need|want) (?:(?:the |my )?ITEM|it|them)(?= any| now|$)",
}).map(([reason, pattern]) => ({ reason, pattern: new RegExp(`\\b(?:${pattern})\\b`) }));

const DENIED = /\b(?:not|no|nothing|never|isnt|arent|wasnt|werent|doesnt|havent|if|box|packaging) (?:\S+ ){0,2}$/;

/** Why the customer writes, when the text shows it, and the clause that does. */
export function reasonIn(clauses: Clause[]): { reason: string; clause: Clause } | undefined {
  for (const { reason, pattern } of REASONS) {
    const clause = clauses.find(({ text, mentions }) => {
      const words = text.replace("ITEM", () => `${mentions[0]?.fault ?? ""} ITEM`.trim());
      const at = words.search(pattern);
      return at >= 0 && !DENIED.test(words.slice(Math.max(0, at - 60), at));
    });
    if (clause)
      return {
        reason: reason === "damaged" && /\b(?:arrived|came)\b/.test(clause.text) ? "arrived damaged" : reason,
        clause,
      };
  }
  return undefined;
}
