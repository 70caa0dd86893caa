import { type Token, textOf, wordAt } from "./tokens";
import { DETERMINERS } from "./vocabulary";

const LINK = /^(?:, and|,|and|nor)(?: (?:the|my|our|this|that|these|those))? ITEM/;
const BEFORE_SUBJECT =
  /^(?:|[,:]|but|so|that|because|since|as|afraid|decided|think|feel|realized|sadly|unfortunately)$/;
/** What can follow an object without making it the subject of a new clause. */
const AFTER_OBJECT =
  /^(?:$|[,;?(]|ORDER|(?:and|but|because|cuz|since|as|so|back|any ?more|lol|please|(?:that |which )?(?:i|we) (?:got|bought|ordered|received))\b|(?:from|in|on|for|with|without|by|via|to|off|last)\b(?!(?: \w+){0,4} (?:is|are|was|were|can|will|i|im|\w+nt|works?|stays?)\b))/;

/**
 * Makes "the kettle, the lamp and the mug" one ITEM, so that all share a verb. "Return the kettle and the lamp is fine"
 * is left alone: a list that has a verb on each side is two clauses.
 */
export function joinCoordinated(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; ) {
    let end = at + 1;
    let closed = false;
    while (wordAt(tokens, at) === "ITEM" && !closed) {
      const link = LINK.exec(textOf(tokens.slice(end, end + 4)))?.[0];
      if (!link) break;
      end += link.split(" ").length;
      closed = /and|nor/.test(link);
    }
    const run = tokens.slice(at, end);
    const before = wordAt(tokens, at - (DETERMINERS.has(wordAt(tokens, at - 1)) ? 2 : 1));
    const after = closed ? textOf(tokens.slice(end, end + 7)) : "";
    const isSubject = BEFORE_SUBJECT.test(before) && !/^(?:is|was|has)\b/.test(after);
    if (closed && (isSubject || AFTER_OBJECT.test(after)))
      joined.push({ word: "ITEM", mentions: run.flatMap(({ mentions }) => mentions ?? []) });
    else for (const token of run) joined.push(token);
    at = end;
  }
  return joined;
}
