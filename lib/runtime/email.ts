import { z } from "zod";

// No space, control or invisible character and no header syntax, so an address is safe in a To line.
const ADDRESS = /^[^\s\p{C}@<>()[\]\\,;:"]+@[^\s\p{C}@<>()[\]\\,;:"]+$/u;

/**
 * The one spelling under which addresses are compared. Only ASCII is folded: `toLowerCase` turns the Kelvin
 * sign into "k", which would let one address pass as another.
 */
export function foldAddress(address: string): string {
  return address.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

export const emailAddress = z.string().trim().max(254).regex(ADDRESS, "is not an email address").transform(foldAddress);
