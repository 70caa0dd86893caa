import { z } from "zod";

/** Both lists hold normalised values: the output of `knownDomain` and `knownLink`. */
export type LinkPolicy = { knownDomains: string[]; knownLinks: string[] };

export type Author = "person" | "model";

// Tested on the raw text, because URL repairs "https:host", backslashes, empty credentials and ":443".
const PLAIN_HTTPS = /^https:\/\/[^/?#:@\\]+(?:[/?#]|$)/i;
const HOST_LABEL = /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/;

/** The address to link to, or null when the target must stay text. Use the result, never the target. */
export function liveAddress(target: string, author: Author, policy: LinkPolicy): string | null {
  const url = parseHttps(target);
  if (!url || !policy.knownDomains.includes(url.hostname)) return null;
  // A path, query or fragment can carry data, so a model may only repeat an address that it was given.
  if (author === "model" && !policy.knownLinks.includes(url.href)) return null;
  return url.href;
}

/** A host that an admin typed, as lower-case ASCII. */
export const knownDomain = z
  .string()
  .trim()
  .transform((typed, context) => {
    const reject = rejecter(context);
    if (typed.includes("*")) return reject("Wildcards are not allowed. List each host.");
    if (/[/\\?#@]/.test(typed)) return reject("Enter the host alone, without https://, a user name or a path.");
    if (/^\[|:.*:/.test(typed)) return reject("Enter a host name, not an IP address.");
    if (typed.includes(":")) return reject("Enter the host without a port.");
    const host = parseHttps(`https://${typed}`)?.hostname ?? "";
    const problem = hostProblem(host);
    return problem ? reject(problem) : host;
  });

/** An exact https address that a model may repeat, in the spelling that `liveAddress` compares. */
export const knownLink = z
  .string()
  .trim()
  .max(2000, "Enter an address of at most 2,000 characters.")
  .transform((typed, context) => {
    const reject = rejecter(context);
    const url = parseHttps(typed);
    if (!url) return reject("Enter a full https:// address, without spaces, a user name, a password or a port.");
    const problem = hostProblem(url.hostname);
    return problem ? reject(problem) : url.href;
  });

function parseHttps(target: string): URL | null {
  return PLAIN_HTTPS.test(target) && !/[\s\p{C}]/u.test(target) ? URL.parse(target) : null;
}

function hostProblem(host: string): string | null {
  // URL has already rewritten the hex, octal and integer spellings of an IPv4 address.
  if (/^[\d.]+$/.test(host)) return "Enter a host name, not an IP address.";
  const labels = host.split(".");
  const valid = host.length <= 253 && labels.length > 1 && labels.every((label) => HOST_LABEL.test(label));
  return valid ? null : "Enter a full host name, such as help.shop.example.";
}

function rejecter(context: z.RefinementCtx): (message: string) => never {
  return (message) => {
    context.addIssue({ code: "custom", message });
    return z.NEVER;
  };
}
