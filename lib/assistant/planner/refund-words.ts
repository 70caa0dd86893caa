import type { ToolRun } from "./tool";

/** "The kettle from 2057" names an order, and "the 500 ml bottle" does not. */
const BARE_NUMBER =
  /(?<=^|\b(?:from|on|for|of|refund|shipping|postage) )\d{3,}\b(?![.,]\d| ?(?:[cm]?[lm]|k?g|oz|gb|w|for|off)\b)/gim;

/** The caller's words for a refund: the request, after the previous one if it answers a question about that. */
export function refundWords({ request, earlier }: Pick<ToolRun, "request" | "earlier">): string {
  const previous = earlier.at(-1);
  const wasAsked = previous?.steps.some(
    ({ result }) => result.problem === "which_order" || result.problem === "which_items",
  );
  const words = wasAsked && !/\brefund\b/i.test(request) ? `${previous?.request}\n${request}` : request;
  return words.replace(BARE_NUMBER, "#$&");
}

/** An order by its place in time, which the ticket's own order must not be taken for. */
export function pointsAtAnOrder(words: string): boolean {
  return /\b(?:other|last|latest|newest|recent|previous|earlier|older|oldest|first|second) (?:order|purchase)\b/i.test(
    words,
  );
}
