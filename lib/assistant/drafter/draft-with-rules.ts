import { answerWithRules } from "@/lib/assistant/answerer/answer-with-rules";
import { splitDictation } from "@/lib/assistant/planner/rules/dictation";
import { replyClause } from "@/lib/assistant/planner/rules/read-request";
import { greeting } from "@/lib/replies/draft-reply";
import type { DrafterOutput } from "./draft-with-model";
import type { DrafterInput } from "./drafter-input";

const THANKS = "Thank you for your message.";

const APOLOGIES: [about: RegExp, sentence: string][] = [
  [/\b(?:delay\w*|late|wait\w*|slow)\b/i, "I am sorry that we have kept you waiting."],
  [
    /\b(?:damaged?|broken?|crack\w*|chip\w*|split|dented|bent|faulty|defect\w*|torn|leak\w*)\b/i,
    "I am sorry that your item was not as it should be.",
  ],
  [/\b(?:wrong|mix-?up|missing)\b/i, "I am sorry that your order did not arrive as you placed it."],
];

const PLEASANTRIES: [asked: RegExp, sentence: string][] = [
  [
    /\b(?:warmer|friendl\w+|nicer|kinder|politer?)\b/i,
    "If there is anything else that we can do, please just reply to this message.",
  ],
];

const QUESTIONS: [asked: RegExp, sentence: string][] = [
  [/\b(?:photo|picture|image)s?\b/i, "Could you send us a photo of the item and its packaging?"],
  [/\border (?:number|no|id)\b/i, "Could you tell me the order number?"],
  [/\baddress\b/i, "Could you confirm your delivery address?"],
  [
    /\b(?:which items?|details|more information)\b/i,
    "Could you tell me more about what happened, and which items it concerns?",
  ],
];

function apology(request: string, said: string): string[] {
  if (!/\b(?:apolog\w+|sorry)\b/i.test(request)) return [];
  const about = [request, said].flatMap((text) => APOLOGIES.filter(([words]) => words.test(text)));
  return [about[0]?.[1] ?? "I am sorry for the trouble that this has caused you."];
}

/** Sentences of the articles that answer the request's topic or, failing that, a question of the customer's. */
function policy({ articles }: DrafterInput, request: string, said: string): string[] {
  const topic = /\b(?:polic(?:y|ies)|explain\w*)\b/i.test(request)
    ? [request.replace(/\b(?:draft|write|reply|respond|answer|response|e?mail|message|citing|quoting|using)\b/gi, "")]
    : [];
  const questions = /\b(?:apolog\w+|ask\w*)\b/i.test(request)
    ? []
    : said.split(/(?<=[.!?])\s/).filter((part) => part.trimEnd().endsWith("?"));
  for (const question of [
    ...topic.filter((words) => !/^\W*(?:\b(?:a|an|with|our|the|explain\w*|policy)\b\W*)*$/i.test(words)),
    ...questions.slice(0, 5),
  ]) {
    const { claims } = answerWithRules({ question, earlierQuestion: null, passages: articles });
    if (claims.length > 0) return claims.map(({ quote }) => quote.replaceAll("**", ""));
  }
  return [];
}

/** Fixed English sentences, the person's own words and quoted policy. A revision adds to the draft, or trims it. */
export function draftWithRules(input: DrafterInput): DrafterOutput {
  const { customerName, messages, obstacle, earlierDraft } = input;
  const { order, message } = splitDictation(replyClause(input.request));
  const said = messages.findLast(({ from }) => from === "customer")?.text ?? "";
  const matching = (table: typeof QUESTIONS): string[] =>
    table.filter(([asked]) => asked.test(order)).map(([, sentence]) => sentence);
  const wanted = [
    apology(order, said),
    message ? [message] : policy(input, order, earlierDraft ? "" : said),
    earlierDraft || !obstacle ? [] : [obstacle],
    /\b(?:ask|request)\w*\b/i.test(order) ? matching(QUESTIONS) : [],
    matching(PLEASANTRIES),
  ];

  let body = earlierDraft ?? `${greeting(customerName)}\n\n${THANKS}`;
  for (const sentences of wanted) {
    const fresh = sentences.filter((sentence) => !body.includes(sentence));
    if (fresh.length > 0) body += `${body.endsWith(THANKS) ? " " : "\n\n"}${fresh.join(" ")}`;
  }
  if (/\b(?:shorte[rn]|brief\w*|concise|trim)\b/i.test(order)) {
    const trimmed = PLEASANTRIES.reduce(
      (text, [, sentence]) => text.replace(sentence, ""),
      body.replace(`${THANKS} `, ""),
    );
    body = trimmed.trim();
  }
  return { language: "en", body, signOff: "Kind regards," };
}
