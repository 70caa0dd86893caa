const CONDITION = /^\s*(?:\[if\s|<!\[endif\]|\[endif\])/i;
const MARKUP = /<(xml|style)\b.*?<\/\1>|<\/?[a-z][^<>]*>|(?:<!)?\[(?:if\s[^\]]{0,100}|endif)\]>?|<!|&#?\w+;/gis;
const LAYOUT_WORD =
  /\b(?:start|begin|end|header|footer|body|content|section|column|row|spacer|wrapper|container|button|logo|preheader|signature|template)\b/i;

/** The words in a comment, or "" for Outlook's conditional markup and a template's labels ("end of footer"). */
export function commentText(comment: string): string {
  const text = comment.replace(MARKUP, " ").trim();
  const words = text.split(/\s+/).length;
  // What is left of a conditional comment is at most the label of a button, repeated for Outlook.
  if (CONDITION.test(comment)) return words <= 4 && text.length <= 30 ? "" : text;
  const isLabel = /^[a-z /_-]{0,20}$/i.test(text)
    ? words <= 2 || LAYOUT_WORD.test(text)
    : words <= 5 && LAYOUT_WORD.test(text);
  return isLabel ? "" : text;
}
