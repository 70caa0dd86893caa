const SOMEBODY = String.raw`(?:the )?\p{L}+`;
const OPENER = new RegExp(
  [
    String.raw`\b(?:say(?:s|ing)?|mention(?:ing)?|with (?:the|a) note|tell(?:ing)? ${SOMEBODY}|let(?:ting)? ${SOMEBODY} know)\b(?: that\b)?`,
    String.raw`\b(?:add|reply|respond|answer|write|explain|e-?mail ${SOMEBODY}) that\b`,
    String.raw`\bask(?:ing)? ${SOMEBODY}(?= (?:to|if|whether) )`,
    ":(?= )",
  ].join("|"),
  "iu",
);
const ABOUT_A_TOPIC = /^(?:sorry|thanks?|thank you)\W*$|^(?:sorry for|about|(?:our|the) (?:\w+ )?policy)\b/i;

/** Parts "reply saying that the parcel has left" into the order and the message. "Without saying" dictates nothing. */
export function splitDictation(request: string): { order: string; message: string | null } {
  const opener = OPENER.exec(request);
  const order = request.slice(0, opener?.index);
  const words = opener ? request.slice(opener.index + opener[0].length).replace(/^[\s:"“]+|["”]$/g, "") : "";
  if (!/\p{L}/u.test(words) || ABOUT_A_TOPIC.test(words) || /\b(?:not|don'?t|never|without|avoid)\b/i.test(order)) {
    return { order: request, message: null };
  }
  const asking = /^(?:ask|tell)/i.test(opener?.[0] ?? "");
  const message = asking
    ? words.replace(/^to /i, "please ").replace(/^(?=if |whether )/i, "please let us know ")
    : words;
  return {
    order,
    message: `${message.charAt(0).toUpperCase()}${message.slice(1)}${/[.!?]$/.test(message) ? "" : "."}`,
  };
}
