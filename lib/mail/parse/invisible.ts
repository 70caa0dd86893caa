import { TextDecoder } from "@exodus/bytes/encoding-lite.js";

const INVISIBLE = String.raw`(?![\t\n])[\p{Default_Ignorable_Code_Point}\p{Cc}\uFFF9-\uFFFB]`;

const JOINING_SCRIPTS = "Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt"
  .split(" ")
  .map((script) => String.raw`\p{scx=${script}}`)
  .join("");

const asTags = (ascii: string): string => String.fromCodePoint(...[...ascii].map((c) => 0xe0000 + c.charCodeAt(0)));

/** One invisible character in a place where it changes what is drawn, and the three flags spelled with tags. */
const NEEDED = [
  String.raw`\u{1F3F4}(?:${["gbeng", "gbsct", "gbwls"].map(asTags).join("|")})\u{E007F}`,
  String.raw`\u200D(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?.)(?=\p{Extended_Pictographic})`,
  String.raw`[\uFE0E\uFE0F](?<=\p{Extended_Pictographic}.)`,
  String.raw`\uFE0F(?<=[\d#*].)(?=\u20E3)`,
  String.raw`[\u200C\u200D](?<=[${JOINING_SCRIPTS}].)`,
  String.raw`[\uFE00-\uFE02\u{E0100}-\u{E011F}](?<=\p{sc=Han}.)`,
  String.raw`[\u180B-\u180F](?<=(?=\p{L})\p{sc=Mong}.)`,
].join("|");

const NEEDED_OR_INVISIBLE = new RegExp(`(${NEEDED})|${INVISIBLE}`, "gu");
const TAGS = /[\u{E0020}-\u{E007E}]/gu;
const SELECTOR_RUNS = /[\p{Variation_Selector}]{3,}/gu;
const ZERO_WIDTH = String.raw`[\u200B-\u200D\u2060-\u2064\uFEFF]`;
const SPLIT_WORD = new RegExp(`[a-z]${ZERO_WIDTH}+[a-z]`, "i");
const ZERO_WIDTH_RUNS = new RegExp(`${ZERO_WIDTH}{8,}`, "g");

// Node 20 decodes windows-1252 as Latin-1, which turns "€" and curly quotes into control characters.
const WINDOWS_1252 = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

/** Also turns every kind of line break into "\n". */
export function removeInvisible(text: string): string {
  return text
    .replace(/[\x80-\x9F]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0)))
    .replace(/\r\n|[\r\v\f\u2028\u2029]/g, "\n")
    .replace(NEEDED_OR_INVISIBLE, "$1");
}

/** What staff should hear about. Soft hyphens, direction marks and the stray spaces that editors leave pass in silence. */
export function describeInvisible(text: string): string[] {
  const tags = text.replace(new RegExp(NEEDED, "gu"), "").match(TAGS) ?? [];
  const zeroWidthCode = text.match(ZERO_WIDTH_RUNS)?.some((run) => new Set(run).size > 1);
  return [
    tags.map((tag) => String.fromCharCode(codePoint(tag) - 0xe0000)).join(""),
    ...(text.match(SELECTOR_RUNS) ?? []).filter((run) => new Set(run).size > 1).map(decodeSelectors),
    zeroWidthCode || SPLIT_WORD.test(text) ? "[Zero-width characters were removed.]" : "",
    text.includes("\u202E") ? "[A control that shows text backwards was removed.]" : "",
  ].filter(Boolean);
}

/** There are 256 variation selectors, so a run of them can spell bytes. */
function decodeSelectors(run: string): string {
  const bytes = Uint8Array.from([...run].map(codePoint), (code) =>
    code > 0xffff ? code - 0xe0100 + 16 : code - 0xfe00,
  );
  return `[Variation selectors were removed.] ${removeInvisible(new TextDecoder().decode(bytes))}`.trim();
}

function codePoint(character: string): number {
  return character.codePointAt(0) ?? 0;
}

export function singleLine(text: string, maxLength: number): string {
  return removeInvisible(text).replace(/\s+/g, " ").trim().slice(0, maxLength).trimEnd();
}
