import { answerWithRules } from "@/lib/assistant/answerer/answer-with-rules";
import { clauseFor } from "@/lib/assistant/planner/rules/read-request";
import { greeting } from "@/lib/replies/draft-reply";
import type { DrafterOutput } from "./draft-with-model";
import type { DrafterInput } from "./drafter-input";
import { readReplyRequest } from "./read-reply-request";

type Sentences = [about: RegExp, sentence: string][];

const THANKS = "Thank you for your message.";
const WARM_CLOSE = "If there is anything else that we can do, please just reply to this message.";
const SIGN_OFF =
  /\n\n((?:(?:kind|best|warm) )?(?:regards|wishes|thanks|cheers|sincerely|best)\b.{0,12}(?:\n.{1,30})?)$/i;

const APOLOGIES: Sentences = [
  [/\b(?:delay\w*|late|wait\w*|slow)\b/i, "I am sorry that we have kept you waiting."],
  [
    /\b(?:damaged?|broken?|crack\w*|chip\w*|split|dented|bent|faulty|defect\w*|torn|leak\w*)\b/i,
    "I am sorry that your item was not as it should be.",
  ],
  [/\b(?:wrong|mix-?up|missing)\b/i, "I am sorry that your order did not arrive as you placed it."],
  [/^/, "I am sorry for the trouble that this has caused you."],
];

const QUESTIONS: Sentences = [
  [/photo|picture|image/i, "Could you send us a photo of the item and its packaging?"],
  [/order number/i, "Could you tell me the order number?"],
  [/address/i, "Could you confirm your delivery address?"],
  [/^/, "Could you tell me more about what happened, and which items it concerns?"],
];

const sentenceFor = (table: Sentences, words: string): string => table.find(([about]) => about.test(words))?.[1] ?? "";

/** The articles' own sentences on the first of these questions that they answer. */
function quotePolicy({ articles }: DrafterInput, questions: string[]): string[] {
  for (const question of questions) {
    const { claims } = answerWithRules({ question, earlierQuestion: null, passages: articles });
    if (claims.length > 0) return claims.map(({ quote }) => quote.replaceAll("**", ""));
  }
  return [];
}

/** Fixed English sentences, the person's own words and quoted policy. A revision adds to the draft, or trims it. */
export function draftWithRules(input: DrafterInput): DrafterOutput {
  const { customerName, messages, obstacle, earlierDraft } = input;
  const {
    apology = null,
    policy = null,
    message,
    asks = [],
    warmer,
    shorter,
  } = readReplyRequest(clauseFor("reply", input.request)) ?? {};
  const said = messages.findLast(({ from }) => from === "customer")?.text ?? "";
  const plainReply = !earlierDraft && apology === null && !message && asks.length === 0;
  const theirQuestions = said.split(/(?<=[.!?])\s/).filter((part) => part.trimEnd().endsWith("?"));
  const paragraphs = [
    apology === null ? [] : [sentenceFor(APOLOGIES, apology || said)],
    quotePolicy(input, policy ? [policy] : policy !== null || plainReply ? theirQuestions.slice(0, 5) : []),
    message ? [message] : [],
    obstacle && !earlierDraft ? [obstacle] : [],
    [...new Set(asks.map((ask) => sentenceFor(QUESTIONS, ask)))],
    warmer ? [WARM_CLOSE] : [],
  ];

  const [opening = "", signOff = "Kind regards,"] = (earlierDraft ?? `${greeting(customerName)}\n\n${THANKS}`).split(
    SIGN_OFF,
  );
  let body = opening;
  for (const sentences of paragraphs) {
    const fresh = sentences.filter((sentence) => !body.includes(sentence));
    if (fresh.length > 0) body += `${body.endsWith(THANKS) ? " " : "\n\n"}${fresh.join(" ")}`;
  }
  return { language: "en", body: shorter ? body.replace(`${THANKS} `, "").replace(WARM_CLOSE, "") : body, signOff };
}
