const THEM = String.raw`(?:them|him|her|the \w+)`;
const OPENER = new RegExp(
  String.raw`\b(?:say(?:s|ing)?|mention(?:ing)?|(?:add|reply|respond|answer|write|explain) that|tell(?:ing)? ${THEM}|let(?:ting)? ${THEM} know|ask(?:ing)? ${THEM}(?= to ))\b(?: that\b)?|:(?!//)`,
  "i",
);

/** Parts "reply saying that their parcel has left" into the order and the message, which is turned to face its reader. */
export function splitDictation(request: string): { order: string; message: string | null } {
  const opener = OPENER.exec(request);
  const words = opener && request.slice(opener.index + opener[0].length).replace(/^[\s:"“]+|["”]$/g, "");
  if (
    !words ||
    !/\p{L}/u.test(words) ||
    /^(?:sorry|thanks?|thank you)\W*$|^(?:sorry for|about|(?:our|the) (?:\w+ )?policy)\b/i.test(words)
  ) {
    return { order: request, message: null };
  }
  const facing = words
    .replace(/^to /i, "please ")
    .replace(/\btheir\b/gi, "your")
    .replace(/\bthey\b/gi, "you");
  const message = `${facing.charAt(0).toUpperCase()}${facing.slice(1)}${/[.!?]$/.test(facing) ? "" : "."}`;
  return { order: request.slice(0, opener.index), message };
}
