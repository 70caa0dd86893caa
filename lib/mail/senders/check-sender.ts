import { domainToASCII } from "node:url";
import { getDomain } from "tldts";
import { PROOFS, type Receiver, type SenderCheck } from "@/db/schema";
import type { ParsedMail, Via } from "@/lib/mail/parsed-mail";
import { type Result, type Results, readResults } from "./read-results";

export const isProof = (check?: string | null): boolean => PROOFS.some((proof) => proof === check);

function wroteIt({ provider, server }: Receiver, header: Results): boolean {
  if (provider === "gmail") return header.server === "mx.google.com";
  if (provider === "microsoft") return header.server === "" || header.server === "mx.microsoft.com";
  if (provider === "fastmail") return header.server.endsWith(".messagingengine.com");
  return header.server === server;
}

/** A sender can write any header, but not above the receiver's. */
function topmostResults(headers: string[], receiver: Receiver): Result[] | undefined {
  for (const text of headers) {
    const header = readResults(text);
    if (!header || !wroteIt(receiver, header)) return undefined;
    // Fastmail spreads one verdict over several headers, and always puts these methods in one of them.
    const isPreface = !header.results.some(({ method }) => isProof(method));
    if (receiver.provider !== "fastmail" || !isPreface) return header.results;
  }
  return undefined;
}

/** Empty unless it is a plain name: `domainToASCII` reads a URL's host, so it would cut at / ? # and decode %xx. */
function domainOf(address = ""): string {
  const domain = address.slice(address.lastIndexOf("@") + 1);
  return /^[\p{L}\p{M}\p{N}._-]+$/u.test(domain) ? domainToASCII(domain) : "";
}

/** The same domain, or one inside the other. Two subdomains of one host may be two of its customers. */
function isAligned(one: string, other: string): boolean {
  const [owner, otherOwner] = [one, other].map((domain) => getDomain(domain, { allowPrivateDomains: true }));
  return Boolean(owner) && owner === otherOwner && (`.${one}`.endsWith(`.${other}`) || other.endsWith(`.${one}`));
}

function judge(results: Result[], from: string): SenderCheck {
  const [dmarc, ...more] = results.filter(({ method }) => method === "dmarc");
  if (from === "" || more.length > 0 || dmarc?.outcome === "fail") return "failed";
  if (dmarc?.outcome === "pass" && domainOf(dmarc.properties.get("header.from")) === from) return "dmarc";
  const passes = (name: string, ...names: string[]): boolean =>
    results.some(({ method, outcome, properties }) => {
      const identity = names.map((property) => properties.get(property)).find(Boolean);
      return method === name && outcome === "pass" && isAligned(domainOf(identity), from);
    });
  if (passes("dkim", "header.d", "header.i")) return "dkim";
  return passes("spf", "smtp.mailfrom") ? "spf" : "failed";
}

/** Headers are believed only on a way in where the receiver is known to have written the topmost. */
export function checkSender(
  { fromEmail, authenticationResults }: Pick<ParsedMail, "fromEmail" | "authenticationResults">,
  via: Via,
  receiver: Receiver | null,
): SenderCheck {
  if (via === "upload" || (via === "api" && !receiver?.coversApi)) return via;
  if (!receiver) return "no_receiver";
  const results = topmostResults(authenticationResults, receiver);
  if (!results) return "no_result";
  return fromEmail ? judge(results, domainOf(fromEmail)) : "failed";
}
