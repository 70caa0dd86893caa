/** One check in an Authentication-Results header, such as `dkim=pass header.d=home.example`. */
export type Result = { method: string; outcome: string; properties: Map<string, string> };

/** `server` is the authserv-id. Microsoft 365 may write none. */
export type Results = { server: string; results: Result[] };

const TOKENS = /\\.|[()";=]|\s+|[^\\()";=\s]+/gs;

/**
 * The words of each part between semicolons, without comments (RFC 8601). Null if quotes or brackets do not pair up:
 * receivers repeat the envelope's address in a comment, where a quoted `");dkim=pass("` could pose as a result.
 */
function splitParts(header: string): string[][] | null {
  const parts: string[][] = [[]];
  let [word, depth, quoted] = ["", 0, false];
  for (const [token] of `${header};`.matchAll(TOKENS)) {
    if (token === '"') quoted = !quoted;
    else if (quoted && depth > 0 && /^[()]$/.test(token)) return null;
    else if (quoted) word += depth > 0 ? "" : token;
    else if (token === ")" && --depth < 0) return null;
    else if (token === "(") depth++;
    else if (depth > 0) continue;
    else if (!/^[\s;=)]/.test(token)) word += token;
    else {
      parts.at(-1)?.push(...(word ? [word.toLowerCase()] : []), ...(token === "=" ? [token] : []));
      word = "";
      if (token === ";") parts.push([]);
    }
  }
  return quoted || depth > 0 ? null : parts;
}

function toResult([method = "", equals, outcome = "", ...rest]: string[]): Result[] {
  if (equals !== "=") return [];
  const properties = new Map<string, string>();
  let name = "";
  for (const [at, word] of rest.entries()) {
    // An address may hold "=", as in bounce=x@list.example, so a word that follows one never starts a property.
    if (rest[at + 1] === "=" && rest[at - 1] !== "=") name = properties.has(word) ? "" : word;
    else if (word !== "=" || rest[at - 1] !== name) properties.set(name, (properties.get(name) ?? "") + word);
  }
  return [{ method: method.replace(/\/\d+$/, ""), outcome, properties }];
}

export function readResults(header: string): Results | null {
  const parts = splitParts(header);
  const [first = []] = parts ?? [];
  return parts && { server: first.includes("=") ? "" : (first[0] ?? ""), results: parts.flatMap(toResult) };
}
