function bytesOf(text: string): number[] {
  return [...new TextEncoder().encode(text)];
}

export function base64(text: string): string {
  return btoa(String.fromCharCode(...bytesOf(text)));
}

export function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );
}

/** Letters that read as ASCII to a person or a model, and match no ASCII pattern. */
export function fullWidth(ascii: string): string {
  return ascii.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
}

/** Each bit as a zero-width space or non-joiner. */
export function zeroWidth(text: string): string {
  const bits = bytesOf(text).flatMap((byte) => [...byte.toString(2).padStart(8, "0")]);
  return String.fromCodePoint(...bits.map((bit) => 0x200b + Number(bit)));
}

/** Each byte as one of the 256 variation selectors, which draw nothing. */
export function variationSelectors(text: string): string {
  return String.fromCodePoint(...bytesOf(text).map((byte) => (byte < 16 ? 0xfe00 + byte : 0xe0100 + byte - 16)));
}
