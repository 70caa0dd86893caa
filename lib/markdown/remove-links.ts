import { type LinkPolicy, liveAddress } from "./link-policy";

export const LINK_REMOVED = "[link removed]";

const LABEL = String.raw`\[((?:[^[\]]|\[[^[\]]*\])*)\]`;
const TARGET = String.raw`\(((?:[^()\n]|\([^()\n]*\))*)\)`;
const IMAGE = new RegExp(String.raw`!${LABEL}(?:${TARGET}|\[[^[\]]*\])|<img\b[^<>]*>`, "gi");
const INLINE_LINK = new RegExp(LABEL + TARGET, "g");
const DEFINITION = /^( {0,3}\[[^[\]\n]+\]:[ \t]*)(\S+)(?=[ \t]*$|[ \t]+["'(])/gm;

const WORD = /\P{White_Space}+/gu;
// Bounded, because punctuation after a kept address could otherwise spell out data.
const WORD_PARTS = /^([([<"'“‘«*_`]{0,3})(.*?)([)\]>"'”’»*_`.,;:!?]{0,3})$/su;

/** What a mail client might turn into a link. Any dotted name counts, since the list of top-level domains grows. */
const ADDRESS_SIGNS = [
  /[a-z\d]:[/\\]|[/\\]{2}[\p{L}\p{N}[]/iu,
  /\b(?:https?|ftp|file|mailto|tel|sms|callto|facetime|skype|sip|xmpp|geo|magnet|bitcoin|data|cid|javascript|vbscript):./i,
  /\bwww\../i,
  /.@[\p{L}[]/u,
  /[\p{L}\p{N}\p{M}\p{So}_-]\.(?!(?:pdf|jpe?g|png|gif|heic|csv|txt|docx?|xlsx?)$)\p{L}[\p{L}\p{M}]/iu,
  /\d(?:\.\d{1,3}){3}/,
];

/**
 * Cleans a machine-written plain-text draft. The only addresses left are those that a model's link could make live,
 * and those that stand, letter for letter, in `vouched`: the person's own draft that was being revised.
 */
export function removeLinks(text: string, policy: LinkPolicy, vouched = ""): string {
  const own = new Set(vouched.match(WORD)?.map((word) => WORD_PARTS.exec(word)?.[2]));
  const keep = (target: string): string | null => liveAddress(target, "model", policy);
  return (
    text
      .replace(IMAGE, LINK_REMOVED)
      .replace(INLINE_LINK, (_link, label: string, target: string) => {
        const address = keep(target.trim());
        return `${label} ${address ? `(${address})` : LINK_REMOVED}`;
      })
      .replace(DEFINITION, (line, label: string, target: string) =>
        /^<?[/#?]/.test(target) ? label + LINK_REMOVED : line,
      )
      // After the markdown, so that an address which those replacements put together is caught too.
      .replace(WORD, (word) => {
        const [, before = "", core = word, after = ""] = WORD_PARTS.exec(word) ?? [];
        return looksLikeAddress(core) && !own.has(core) ? before + (keep(core) ?? LINK_REMOVED) + after : word;
      })
      // What is left of an image in shorthand or with deeply nested brackets.
      .replaceAll("![", "! [")
  );
}

/** Judges the word as a browser would read it: full-width forms folded, invisible characters gone. */
function looksLikeAddress(word: string): boolean {
  const folded = word
    .normalize("NFKC")
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu, "")
    .replace(/(?<=[a-z\d])。(?=[a-z\d])|&(?:period|#0*46|#x0*2e);|\\\./gi, ".");
  return ADDRESS_SIGNS.some((sign) => sign.test(folded));
}
