import { stemmer } from "stemmer";
import { sum } from "@/lib/orders/balance";
import type { AnswerInput, AnswerOutput } from "./answer-question";

const stems = (words: string): Set<string> => new Set(words.split(/\s+/).map(stemmer));

const EMPTY_WORDS = stems(`a about also am an and any anything are article as at base be but by can could did do does
  explain find for from get had has have he her his how i if in is it its know knowledge let long look many may me much my
  need of on or our please question regarding s say search she should so someone something still t tell than that the their them then
  there they this to up us want was we were what when where whether which who why will with would you your`);
/** Nearly every question has one of these, so they decide nothing unless they are all that it has. */
const VAGUE_WORDS = stems(
  "policy rule item product customer order thing goods stuff shop handle allow accept offer take",
);

const SAME = new Map(
  Object.entries({
    refund: "return",
    delivery: "ship",
    deliver: "ship",
    postage: "ship",
    broken: "damage",
    faulty: "damage",
    defective: "damage",
    swap: "exchange",
    guarantee: "warranty",
    abroad: "international",
    overseas: "international",
  }).map(([word, same]) => [stemmer(word), stemmer(same)]),
);

function termsOf(text: string): Set<string> {
  const found = (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stemmer);
  return new Set(found.filter((stem) => !EMPTY_WORDS.has(stem)).map((stem) => SAME.get(stem) ?? stem));
}

const LIST = /([^.!?\n]*:(?:\s*\n\s*(?:[-*+]|\d+\.) .*)+)/;

/** A list stays with its lead-in, since "Earrings" alone says nothing. */
function sentencesOf(text: string): string[] {
  return text
    .split(LIST)
    .flatMap((part, at) => (at % 2 ? part : part.split(/(?<=[.!?])\s+(?=[^a-z])|\n\s*\n|\n(?=\s*(?:[-*+|]|\d+\.)\s)/)))
    .map((sentence) =>
      sentence
        .replace(/^\s*(?:[-*+]|\d+\.)\s/, "")
        .replace(/\s+/g, " ")
        .trim(),
    );
}

const MOST_SENTENCES = 3;
/** A heading says what its whole section is about, where a sentence may use the word in passing. */
const IN_PASSING = 0.8;

/** Quotes the sentences that share the question's rarer words, and nothing when over half of its words are missing. */
export function answerWithRules({ question, passages }: AnswerInput): AnswerOutput {
  const all = [...termsOf(question)];
  const specific = all.filter((term) => !VAGUE_WORDS.has(term));
  const wanted = specific.length > 0 ? specific : all;
  const sentences = passages.flatMap(({ index, title, heading, text }) => {
    const around = termsOf(`${title} ${heading}`);
    return sentencesOf(text)
      .filter((sentence) => /\p{L}/u.test(sentence))
      .map((quote) => ({ passage: index, quote, own: termsOf(quote), around }));
  });
  const rarity = new Map(
    wanted.map((term) => [term, 1 / Math.sqrt(1 + sentences.filter(({ own }) => own.has(term)).length)]),
  );
  const scored = sentences.map(({ own, around, ...sentence }) => {
    const shared = wanted.filter((term) => own.has(term) || around.has(term));
    const score = sum(shared, (term) => (rarity.get(term) ?? 0) * (around.has(term) ? 1 : IN_PASSING));
    return { ...sentence, score: shared.length * 2 > wanted.length || shared.length >= 2 ? score : 0 };
  });
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  const chosen = scored.filter(({ score }) => score > 0 && score >= best * 0.85).slice(0, MOST_SENTENCES);
  return { claims: chosen.map(({ passage, quote }) => ({ text: quote, passage, quote })) };
}
