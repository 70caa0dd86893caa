import type { Letter } from "./pdf-letters";
import type { Bitmap } from "./pdf-page";

/** Out of 255, on any one channel. */
const FAINTEST_CONTRAST = 20;

function differs(one: ArrayLike<number>, at: number, other: ArrayLike<number>, otherAt: number): boolean {
  for (let channel = 0; channel < 3; channel++)
    if (Math.abs((one[at + channel] ?? 0) - (other[otherAt + channel] ?? 0)) >= FAINTEST_CONTRAST) return true;
  return false;
}

/** The fill is compared too, or white letters could borrow the ink of others that lie over them. */
function leavesInk({ box, fill }: Letter, drawn: Bitmap, bare: Bitmap): boolean {
  const { width, height } = drawn;
  for (let y = Math.max(box.top, 0); y <= Math.min(box.bottom, height - 1); y++) {
    for (let x = Math.max(box.left, 0); x <= Math.min(box.right, width - 1); x++) {
      const at = (y * width + x) * 4;
      if (differs(drawn.rgba, at, bare.rgba, at) && (!fill || differs(fill, 0, bare.rgba, at))) return true;
    }
  }
  return false;
}

/**
 * A letter is seen if the page looks different, where it stands, when drawn with text and without. One test thus
 * covers text that is off the page, clipped, covered, in a hidden layer or in the colour of its background.
 */
export function splitSeen(letters: Letter[], drawn: Bitmap, bare: Bitmap): { seen: string; hidden: string } {
  const parts = { seen: "", hidden: "" };
  for (const letter of letters) {
    // Spaces go to both. Characters that never leave ink are dealt with later, as they are in mail.
    if (/\s/.test(letter.text) && letter.text.length === 1) {
      parts.seen += letter.text;
      parts.hidden += letter.text;
    } else if (/[\p{Default_Ignorable_Code_Point}\p{Cc}]/u.test(letter.text.trim())) parts.seen += letter.text;
    else parts[!letter.suppressed && leavesInk(letter, drawn, bare) ? "seen" : "hidden"] += letter.text;
  }
  return { seen: tidy(parts.seen), hidden: tidy(parts.hidden) };
}

function tidy(text: string): string {
  return text.replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? "\n" : " ")).trim();
}
