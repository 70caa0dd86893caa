import { expect, test } from "vitest";
import { splitQuotes } from "./split-quotes";

const HEADERS = "From: Shop <help@shop.example>\nSent: Monday, 4 January 2027 10:00\nTo: Ada\nSubject: Re: Mug";

test.each([
  [
    "a reply on top",
    "Yes.\n\nOn Mon, Jan 4, 2027 at 10:00 AM Shop <help@shop.example>\nwrote:\n\n> Is it broken?",
    "Yes.|…",
  ],
  [
    "answers between quotes",
    "Shop wrote:\n> Which?\nThe mug.\n\n> How many?\n>\n> > Earlier\nTwo.",
    "…|The mug.|…|Two.",
  ],
  ["Outlook's history", `Yes.\n\n________________\n${HEADERS}\n\nIs it broken?\n> Earlier\nMore`, "Yes.|…"],
  [
    "German history",
    "Ja.\n-----Ursprüngliche Nachricht-----\nVon: Shop\nGesendet: Montag\nBetreff: Tasse\n\nKaputt?",
    "Ja.|…",
  ],
  ["history under an attribution", "Yes.\nOn 4/1/27, 10:00, Shop wrote:\n\n    Is it broken?", "Yes.|…"],
  ["answers between quotes under a header block", `${HEADERS}\n\n> Which?\nThe mug.`, `${HEADERS}|…|The mug.`],
  [
    "a parcel's label",
    "It says:\nFrom: Harbour Shop\nTo: Ada\nand no more",
    "It says:\nFrom: Harbour Shop\nTo: Ada\nand no more",
  ],
  ["a customer's account", "Your courier wrote:\nsorry, we lost it", "Your courier wrote:\nsorry, we lost it"],
  ["nothing but a quote", "> Is it broken?", "> Is it broken?"],
  ["no text", "", ""],
])("folds %s and loses nothing", (_, text, shown) => {
  const parts = splitQuotes(text).map(({ start, end, quoted }) => ({ words: text.slice(start, end), quoted }));
  expect(parts.map(({ words, quoted }) => (quoted ? "…" : words.trim())).join("|")).toBe(shown);
  expect(parts.map(({ words }) => words).join("")).toBe(text);
});
