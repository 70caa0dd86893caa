import { domainToASCII, domainToUnicode } from "node:url";

// A dot-atom, so nothing in it needs quoting and no server can read it as two addresses or as a route.
const LOCAL_PART = /^[\p{L}\p{M}\p{N}#$&'*+/=?^_`{|}~.-]+$/u;
const DOMAIN = /^[a-z\d_-]+(?:\.[a-z\d_-]+)*$/;

/**
 * The address as it is sent, or null if that would be another address than the one a person read. IDNA folds
 * look-alikes, such as the Kelvin sign into "k", so a domain must come back from punycode unchanged.
 */
export function wireAddress(address: string): string | null {
  const [local = "", domain = "", ...more] = address.split("@");
  const ascii = domainToASCII(domain);
  const unchanged = ascii === domain || domainToUnicode(ascii) === domain;
  const plain = more.length === 0 && LOCAL_PART.test(local) && !/=\?.*\?=/.test(local) && DOMAIN.test(ascii);
  return unchanged && plain ? `${local}@${ascii}` : null;
}
